#include "base/distinct_names.h"
#include "base/name_index.h"
#include "base/random.h"
#include "base/text.h"
#include "compiler/compile.h"
#include "support/shapes.h"
#include "support/test.h"

using namespace sandtable;

namespace {

int slipsBetween(const QString& a, const QString& b) {
    std::vector table(a.size() + 1, std::vector<int>(b.size() + 1));
    for (int i = 0; i <= a.size(); ++i) {
        for (int j = 0; j <= b.size(); ++j) {
            table[i][j] = i == 0 || j == 0 ? i + j
                                           : std::min({table[i - 1][j] + 1, table[i][j - 1] + 1,
                                                       table[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                table[i][j] = std::min(table[i][j], table[i - 2][j - 2] + 1);
        }
    }
    return table.back().back();
}

QString closestByTryingAll(const QString& typed, const QStringList& names) {
    qsizetype least = std::min<qsizetype>((typed.size() + 1) / 3, 3) + 1;
    QString best;
    for (const QString& name : names)
        if (const int slips = slipsBetween(typed.toCaseFolded(), name.toCaseFolded()); name != typed && slips < least)
            std::tie(least, best) = std::pair(slips, name);
    return best;
}

QString randomName(Random& random) {
    QString name;
    for (int left = static_cast<int>(random.next() * 11); left > 0; --left)
        name += QStringView(u"abcAÄä")[static_cast<int>(random.next() * 6)];
    return name;
}

} // namespace

class NameIndexTest : public QObject {
    Q_OBJECT

private slots:
    void namesAreNumberedAsOneByOne() {
        Random random = Random::stream(1, 0);
        const QStringList stems{"a", "a 2", "a 3", "a 2 2", "a 7", "b", ""};
        QStringList names;
        QStringList expected;
        while (names.size() < 200) {
            names << stems[static_cast<int>(random.next() * 7)];
            expected << unusedName(names.last(), [&](const QString& tried) { return expected.contains(tried); });
        }
        makeDistinct(names);
        QCOMPARE(names, expected);
    }

    void agreesWithTryingEveryName() {
        Random random = Random::stream(1, 0);
        int found = 0;
        for (int round = 0; round < 40; ++round) {
            QStringList names;
            std::generate_n(std::back_inserter(names), 2 * round, [&] { return randomName(random); });
            const NameIndex index(names);
            for (int question = 0; question < 30; ++question) {
                const QString typed = randomName(random);
                QCOMPARE(index.positionOf(typed), names.indexOf(typed));
                QCOMPARE(index.closestTo(typed), closestByTryingAll(typed, names));
                found += index.closestTo(typed).isEmpty() ? 0 : 1;
            }
        }
        QVERIFY(found > 300 && found < 1100);
    }

    void passesOverWhatIsNotWanted() {
        const NameIndex index({"health", "Health", "wealthy"});
        QCOMPARE(index.closestTo("helth"), "health");
        QCOMPARE(index.closestTo("helth", [](const QString& name) { return name != "health"; }), "Health");
        QCOMPARE(index.closestTo("healht", [](const QString& name) { return name.startsWith('w'); }), "");
    }

    void everyOneOfManyTyposGetsASuggestion() {
        const std::vector<Problem> problems = engine::compile(test::shapes::typos(2000).machines[0]).problems;
        QCOMPARE(problems.size(), 2000);
        for (const Problem& problem : problems)
            QVERIFY2(problem.message.contains("Did you mean “State"), qPrintable(problem.message));
    }
};

SANDTABLE_TEST(NameIndexTest)
#include "name_index_test.moc"
