#include "base/random.h"
#include "rig.h"
#include "support/test.h"

using namespace sandtable;
using test::Rig;

namespace {

QString doing(const QString& statement) {
    return R"("enums": [{"name": "Mood", "values": ["calm", "wild"]}], "variables": [{"name": "mood", "type": "Mood"},
        {"name": "größe", "value": 2}, {"name": "floor", "value": 9}], "states": [{"name": "A", "do": [)" +
           expr::quoted(statement) + "]}]";
}

} // namespace

class ExpressionsTest : public QObject {
    Q_OBJECT

private slots:
    void numbers_data() {
        QTest::addColumn<QString>("value");
        const QList<std::pair<const char*, const char*>> rows{{"1 + 2 * 3", "7"},
                                                              {"(1 + 2) * 3", "9"},
                                                              {"10 - 3 - 2", "5"},
                                                              {"12 / 3 / 2", "2"},
                                                              {"7 / 2", "3.5"},
                                                              {"-7 % 3", "2"},
                                                              {"7 % -3", "-2"},
                                                              {"5.5 % 2", "1.5"},
                                                              {"- -n", "4"},
                                                              {"2 * -n", "-8"},
                                                              {".5 + 1e2", "100.5"},
                                                              {"min(n, 3)", "3"},
                                                              {"max(n, 3)", "4"},
                                                              {"abs(1 - n)", "3"},
                                                              {"clamp(n, 5, 6)", "5"},
                                                              {"clamp(n, 1, 2)", "2"},
                                                              {"choose(a, 1, 2)", "1"},
                                                              {"random(10, 14)", "11"},
                                                              {"größe", "2"},
                                                              {"floor", "9"},
                                                              {"n()", "4"},
                                                              {"time + timeInState()", "0"}};
        for (const auto& [source, value] : rows)
            QTest::newRow(source) << value;
    }
    void numbers() {
        QFETCH(QString, value);
        QCOMPARE(Rig(doing(QString("show(%1)").arg(QTest::currentDataTag()))).think("a n=4"), value + " > A");
    }

    void conditions_data() {
        QTest::addColumn<bool>("holds");
        for (const char* source : {"a AND Not b", "a && !b", "b || a", "a or b and c", "not n < 3", "n = 4", "n ~= 3",
                                   "n <> 3", "n != 3", "n <= 4 and n >= 4", "mood == calm", "wild != mood",
                                   "mood == Mood.calm", "'x' == \"x\"", "inState('A')", "chance(1)", "TRUE", "0 == -0"})
            QTest::newRow(source) << true;
        for (const char* source : {"(a or b) and c", "not a or b", "n > 4", "chance(0)", "a == b", "'x' == 'X'"})
            QTest::newRow(source) << false;
    }
    void conditions() {
        QFETCH(bool, holds);
        QCOMPARE(Rig(doing(QString("show(choose(%1, 1, 0))").arg(QTest::currentDataTag()))).think("a n=4"),
                 holds ? "1 > A" : "0 > A");
    }

    void dividingByZeroGivesZeroAndAWarning() {
        Rig rig(doing("show(1 / n + 1 % n)"));
        QCOMPARE(rig.think(), "0 > A");
        QCOMPARE(rig.warnings, 2);
    }

    void infinity_data() {
        QTest::addColumn<QString>("value");
        QTest::addColumn<int>("warnings");
        for (const char* source : {"n - n", "n + -n", "0 * n", "n / n", "n % 3", "3 % n", "n / 0", "random(n, n)"})
            QTest::newRow(source) << "0" << 1;
        QTest::newRow("n - n + 1") << "1" << 1;
        QTest::newRow("3 / n") << "0" << 0;
        for (const char* source : {"n + n", "n - 5", "max(n, 1)", "abs(-n)", "1e308 * 10", "random(0, n)"})
            QTest::newRow(source) << "inf" << 0;
    }
    void infinity() {
        QFETCH(QString, value);
        QFETCH(int, warnings);
        Rig rig(doing(QString("show(%1)").arg(QTest::currentDataTag())));
        QCOMPARE(rig.think("n=inf"), value + " > A");
        QCOMPARE(rig.warnings, warnings);
    }

    void anEndlessMarginOnTheLowestScoreGivesZero() {
        Rig rig(R"j("states": [{"name": "P", "kind": "priority", "margin": "n", "states": [
            {"name": "R", "when": "a", "score": "-n"}, {"name": "Rest", "score": "-1 + 2 * min(n, 1)"}]}])j");
        QCOMPARE(rig.thinks({"a", "a n=inf"}), "> R | > Rest");
    }

    void whatIsNotNeededIsNotWorkedOut() {
        Rig rig(doing("show(choose(a or chance(1), choose(b and chance(1), random(0, 1), 5), n))"));
        QCOMPARE(rig.think("a"), "5 > A");
        QCOMPARE(rig.draws, 0);
        QCOMPARE(rig.asks, 2);
    }

    void mistakes_data() {
        QTest::addColumn<QString>("message");
        QTest::newRow("show(1 +)") << "syntax";
        QTest::newRow("show(1") << "syntax";
        QTest::newRow("say('open)") << "syntax";
        QTest::newRow("show(1e999)") << "syntax";
        QTest::newRow("show(1 $ 2)") << "syntax";
        QTest::newRow("shw(1)") << "unknown-name: Unknown name “shw”. Did you mean “show”?";
        QTest::newRow("mood = calmm") << "unknown-name";
        QTest::newRow("show(choose(inState('B'), 1, 0))") << "unknown-name";
        QTest::newRow("show(health)") << "unknown-name: “health” needs a machine that controls a unit.";
        QTest::newRow("show(a)") << "type";
        QTest::newRow("show(1, 2)") << "type";
        QTest::newRow("show(choose(a, 1, b))") << "type";
        QTest::newRow("show(say('x'))") << "type";
        QTest::newRow("mood = 'calm'") << "type";
        QTest::newRow("n = 1") << "type";
        QTest::newRow("n") << "type";
    }
    void mistakes() {
        QFETCH(QString, message);
        QCOMPARE(test::errorOf(doing(QTest::currentDataTag())).left(message.size()), message);
    }

    void nestingHasALimit() {
        QVERIFY(!expr::parseExpression(QString(150, '(') + '1' + QString(150, ')')).mistake);
        for (const QString& source :
             {QString(100'000, '('), QString(100'000, '-') + '1', QString("1+").repeated(100'000) + '1'})
            QVERIFY(expr::parseExpression(source).mistake->message.contains("200 levels"));
    }

    void whateverParsesPrintsBackToItself() {
        const QStringList tokens{"a", "1", "2.5", "f(", "(",   ")",   ")",  ",",      "-",   "+",
                                 "*", "%", "<",   "=",  "not", "and", "or", "'t\\n'", "e.v", "`a/b`"};
        Random random{1};
        int parsed = 0;
        for (int attempt = 0; attempt < 30'000; ++attempt) {
            QString source;
            for (int length = 1 + attempt % 7; length > 0; --length)
                source += tokens[static_cast<int>(random.next() * tokens.size())] + ' ';
            const expr::Parsed first = expr::parseExpression(source);
            if (first.mistake)
                continue;
            ++parsed;
            const expr::Parsed second = expr::parseExpression(expr::print(first.tree));
            QVERIFY2(!second.mistake && second.tree.height == first.tree.height, qPrintable(source));
            QCOMPARE(expr::print(second.tree), expr::print(first.tree));
        }
        QVERIFY(parsed > 1000);
    }
};

SANDTABLE_TEST(ExpressionsTest)
#include "expressions_test.moc"
