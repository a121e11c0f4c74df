#include "debug/why/why.h"
#include "engine/rig.h"
#include "support/test.h"

using namespace sandtable;

namespace {

QString spelt(engine::Value value, expr::Type type) {
    if (type == expr::Base::Bool)
        return literalText(value.truth());
    return type == expr::Base::Number ? literalText(value.number()) : "unit " + QString::number(value.index());
}

QString withTransitions(const QString& transitions) {
    return R"("states": [{"name": "Idle", "transitions": [)" + transitions +
           R"(]}, {"name": "Flee"}, {"name": "Hide"}])";
}

QString withRules(const QString& rules, const QString& margin = {}) {
    return R"("states": [{"name": "P", "kind": "priority", )" + margin + R"("states": [)" + rules + "]}]";
}

} // namespace

class WhyTest : public QObject {
    Q_OBJECT

private slots:
    void givesTheRealValues_data() {
        QTest::addColumn<QString>("machine");
        QTest::addColumn<QStringList>("thinks");
        QTest::addColumn<QString>("expected");
        const auto flee = [](const char* name, const QString& keys, const QStringList& thinks,
                             const QString& expected) {
            QTest::newRow(name) << withTransitions('{' + keys + R"(, "to": "Flee"})") << thinks << expected;
        };
        flee("comparison", R"("when": "n < 25")", {"n=31"}, "Flee did not fire: n is 31, needs < 25");
        flee("turned round", R"("when": "25 > n")", {"n=31"}, "Flee did not fire: n is 31, needs < 25");
        flee("negated", R"x("when": "not (n < 25)")x", {"n=3"}, "Flee did not fire: n is 3, needs ≥ 25");
        flee("two values", R"("when": "n > n + 1")", {"n=3"}, "Flee did not fire: n is 3, needs > n + 1 (4)");
        flee("and", R"("when": "a and b and c")", {"a c"}, "Flee did not fire: b is false");
        flee("or", R"("when": "a or not b")", {"b"}, "Flee did not fire: a is false, and b is true");
        flee("fired", R"("when": "a or n <= 2")", {"n=2"}, "Flee fired: n is 2, which is ≤ 2");
        flee("event", R"("on": "bang")", {""}, "Flee did not fire: the event “bang” has not come");
        flee("for", R"("when": "a", "for": 2)", QStringList(11, "a"), "Flee did not fire: a for 1.0 of 2 s");
        flee("after", R"("after": 1)", {"", "", ""}, "Flee did not fire: due in 0.8 s (after 1)");
        QTest::newRow("cooldown") << withTransitions(R"x({"cooldown": 1, "do": ["show(1)"]})x") << QStringList{"", ""}
                                  << "show(1) did not fire: cooling down for 0.1 of 1 s";
        QTest::newRow("priority") << withTransitions(R"({"when": "a", "to": "Flee"}, {"to": "Hide"})")
                                  << QStringList{"a"} << "Flee fired: a is true | Hide did not fire: Flee came first";
        QTest::newRow("scores") << withRules(R"({"name": "Hunt", "score": 50}, {"name": "Escape", "score": "n"})")
                                << QStringList{"", "n=55"}
                                << "Escape won with 55 | Hunt scored 50, lost to Escape at 55";
        QTest::newRow("margin")
            << withRules(R"({"name": "Hunt", "score": 50}, {"name": "Escape", "score": "n"})", R"("margin": 10, )")
            << QStringList{"", "n=55"}
            << "Hunt stays with 60, margin included | Escape scored 55, lost to Hunt at 60, margin included";
        QTest::newRow("busy") << withRules(R"({"name": "Hunt", "when": "a"}, {"name": "Farm", "busy": "true"})")
                              << QStringList{"", "a"} << "Farm stays | Hunt did not compete: busy with Farm";
        QTest::newRow("each")
            << withRules(R"({"name": "Help", "each": {"name": "it", "in": "crowd"}, "when": "a"}, {"name": "Rest"})")
            << QStringList{""} << "Rest stays | Help did not compete: crowd is empty";
    }

    void givesTheRealValues() {
        QFETCH(QString, machine);
        QFETCH(QStringList, thinks);
        QFETCH(QString, expected);
        test::Rig rig(machine);
        debug::Explainer explainer(spelt);
        rig.watcher = &explainer;
        rig.thinks(thinks);
        QCOMPARE(explainer.sentences().join(" | "), expected);
    }

    void explainingDrawsNothingAndChangesNothing() {
        const QString machine = withTransitions(R"x({"when": "a and chance(0.9)", "to": "Hide"},
                                                    {"when": "random(0, 8) / n > 5", "do": ["show(random(0, 1))"]})x");
        const QStringList rows{"", "n=1", "n=1", "n=0", "n=1", "a"};
        test::Rig plain(machine);
        test::Rig watched(machine);
        debug::Explainer explainer(spelt);
        watched.watcher = &explainer;
        QCOMPARE(watched.thinks(rows), plain.thinks(rows));
        QCOMPARE(watched.draws, plain.draws);
        QCOMPARE(watched.warnings, plain.warnings);
    }
};

SANDTABLE_TEST(WhyTest)
#include "why_test.moc"
