#include "rig.h"
#include "support/test.h"

using namespace sandtable;
using test::Rig;

class PlacesTest : public QObject {
    Q_OBJECT

    /// `at(x, y)` is that position, in a think with "posts=1".
    static QString doing(const QString& statement) {
        return QString(R"j("functions": [{"name": "first", "each": {"name": "post", "in": "posts"}},
            {"name": "at", "parameters": [{"name": "x", "type": "number"}, {"name": "y", "type": "number"}],
             "value": "offset(first, x - 1, y)"}], "states": [{"name": "S", "do": ["%1"]}])j")
            .arg(statement);
    }

    static QString visiting(const QString& ruleKeys, const QString& list = "posts") {
        return QString(R"("states": [{"name": "P", "kind": "priority", "states": [
            {"name": "Go", "each": {"name": "post", "in": "%1"}, %2}, {"name": "Idle"}]}])")
            .arg(list, ruleKeys);
    }

private slots:
    void arithmetic_data() {
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* statement, const char* expected) { QTest::newRow(statement) << expected; };
        row("show(xOf(at(3, 4)) * 10 + yOf(at(3, 4)))", "34");
        row("show(xOf(nowhere) + yOf(nowhere))", "0");
        row("walk(offset(at(3, 4), -1, 0.5))", "(2,4.5)");
        row("walk(towards(at(1, 1), at(4, 5), 10))", "(7,9)");
        row("walk(towards(at(1, 1), at(4, 5), -5))", "(-2,-3)");
        row("walk(towards(at(1, 1), at(1, 1), 5))", "(1,1)");
        row("walk(around(at(1, 1), at(9, 1), 90, 2))", "(1,3)");
        row("walk(around(at(1, 1), at(1, 9), 90, 2))", "(-1,1)");
        row("walk(around(at(1, 1), at(4, 5), 180, 5))", "(-2,-3)");
        row("walk(around(at(1, 1), at(9, 1), -450, 2))", "(1,-1)");
        row("walk(around(at(1, 1), at(1, 1), 90, 2))", "(1,3)");
        row("walk(around(at(0, 0), at(1, 0), 89.5, 1000))", "(0,1000)");
        row("walk(around(at(0, 0), at(1, 0), 90.49, 1000))", "(0,1000)");
        row("show(yOf(around(at(0, 0), at(1, 0), 150, 2)) - 1)", "0");
        row("walk(offset(nowhere, 1, 1))", "nowhere");
        row("walk(towards(at(1, 1), nowhere, 1))", "nowhere");
        row("walk(around(nowhere, at(1, 1), 1, 1))", "nowhere");
        row("walk(offset(at(1, 1), 2e15, 0))", "nowhere");
        row("walk(around(at(1, 1), at(2, 2), -1e308 * 10, 1))", "nowhere");
        row("show(choose(at(0, 0) == nowhere, 1, 0) + choose(nowhere == offset(nowhere, 0, 0), 2, 0))", "2");
        row("aim(nobody)", "unit0");
    }

    void arithmetic() {
        QFETCH(QString, expected);
        QCOMPARE(Rig(doing(QTest::currentDataTag())).think("posts=1"), expected + " > S");
    }

    void everyWholeDegreeIsWhereItShouldBe() {
        Rig rig(doing("walk(around(at(0, 0), at(1, 0), n, 100))"));
        for (int degrees = -360; degrees <= 360; ++degrees) {
            const QString point = rig.think(QString("posts=1 n=%1").arg(degrees)).mid(1).section(')', 0, 0);
            const double angle = qDegreesToRadians(static_cast<double>(degrees));
            QVERIFY2(std::hypot(point.section(',', 0, 0).toDouble() - 100 * std::cos(angle),
                                point.section(',', 1).toDouble() - 100 * std::sin(angle)) < 1e-3,
                     qPrintable(point));
        }
    }

    void theCurrentSpotWinsATieAndCompetesOutsideTheList() {
        Rig rig(visiting(R"j("enter": ["walk(post)"], "when": "xOf(post) != n", "score": "floor(xOf(post) / 5)")j"));
        QCOMPARE(rig.thinks({"posts=21", "posts=12", "posts=3", "", "posts=6", "posts=1 n=6", "n=1"}),
                 "(2,0) > Go | > Go | > Go | > Go | (6,0) > Go | (1,0) > Go | > Idle");
    }

    void aSpentRulesSpotIsNotCurrent() {
        Rig rig(visiting(R"j("task": "walk(post)")j"));
        QCOMPARE(rig.thinks({"posts=2", "posts=12 walkStatus=succeeded", "walkStatus=succeeded"}),
                 "(2,0) > Go | (1,0) > Go | > Idle");
    }

    void cooldownCountsForEachSpotApart() {
        Rig rig(visiting(R"j("enter": ["walk(post)"], "until": "a", "cooldown": 0.4)j"));
        QCOMPARE(rig.thinks({"posts=12", "posts=12 a", "posts=12 a", "posts=12", "posts=21", "posts=12 a"}),
                 "(1,0) > Go | (2,0) > Go | > Idle | > Idle | (1,0) > Go | (2,0) > Go");
    }

    void cooldownCountsForAWholeGroupWithoutAClaim() {
        const QString keys = R"j("enter": ["aim(post)"], "until": "a", "cooldown": 9)j";
        const QStringList rows{"crowd=12", "crowd=12 a"};
        QCOMPARE(Rig(visiting(keys, "crowd")).thinks(rows), "unit1 > Go | > Idle");
        QCOMPARE(Rig(visiting(keys + R"(, "claim": "'desk'")", "crowd")).thinks(rows),
                 "+desk unit1 > Go | -desk +desk unit2 > Go");
    }

    void aRuleRemembersTheCooldownsOfItsLatestMembers() {
        Rig rig(visiting(R"j("enter": ["aim(post)"], "until": "a", "cooldown": 999, "claim": "post")j", "crowd"));
        const auto offer = [&](int unit) { return rig.think(QString("a member=%1").arg(unit)).endsWith("Go"); };
        rig.think();
        for (int unit = 1; unit <= limits::restingMembers; ++unit)
            QVERIFY(offer(unit));
        QVERIFY(!offer(1));
        QVERIFY(offer(limits::restingMembers + 1));
        QVERIFY(!offer(2));
        QVERIFY(offer(1));
        QVERIFY(!offer(3));
        QVERIFY(!offer(limits::restingMembers + 1));
    }

    void mistakes() {
        for (const char* statement :
             {"show(choose(first == at(1, 1), 1, 0))", "show(choose(posts == posts, 1, 0))", "show(xOf(1))",
              "show(count(first))", "aim(first)", "aim(nowhere)", "aim(nearest(posts))"})
            QVERIFY2(test::errorOf(R"("controls": "unit", )" + doing(statement)).startsWith("type"), statement);
        QCOMPARE(test::errorOf(doing("show(count(posts) + count(ring(first, 1, 4)) + count(agentsIn('S')))")), "");
        QVERIFY(test::errorOf(doing("show(count(agentsIn('T')))")).contains("no state “T”"));
        QVERIFY(test::errorOf(doing("show(count(cover(1)))")).contains("needs a machine that controls"));
        QVERIFY(test::errorOf(R"("variables": [{"name": "kept", "type": "spots"}], )" + doing("work()"))
                    .contains("cannot be kept"));
    }
};

SANDTABLE_TEST(PlacesTest)
#include "places_test.moc"
