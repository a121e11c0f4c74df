#include "compiler/compile.h"
#include "debug/dry_run/dry_run.h"
#include "formats/failure.h"
#include "formats/tables/csv.h"
#include "support/files.h"
#include "support/test.h"

using namespace sandtable;

/// Claims, spots and tasks in a dry run: what its table can say of them, and what it says of them in return.
class TableTasksTest : public QObject {
    Q_OBJECT

    static std::vector<TraceLine> traced(const QString& keys, const QString& table) {
        const QString declarations = R"j("controls": "unit", "interval": 1,
            "inputs": [{"name": "a"}, {"name": "n", "type": "number"}, {"name": "foe", "type": "unit"},
                       {"name": "goal", "type": "position"}, {"name": "list", "type": "spots"}],
            "actions": [{"name": "Walk"}, {"name": "Go", "parameters": [{"name": "to", "type": "position"}]}],
            "curves": [{"name": "Half", "points": [[0, 0], [10, 5]]}],
            "functions": [{"name": "Big", "parameters": [{"name": "x", "type": "number"}], "value": "a and x > 5"},
                          {"name": "Need", "value": "2 * Half(n)"},
                          {"name": "East", "each": {"name": "s", "in": "list"}, "when": "yOf(s) < 5", "score": "xOf(s)"}], )j";
        const engine::Compiled compiled = engine::compile(test::machineFrom(declarations + keys));
        if (!compiled.runs())
            throw Error(compiled.problems.front().message);
        return dryRun(*compiled.program, readRows(table), [] { return 0.5; }, {}, true);
    }

    static QString ruled(const QString& rule) {
        return R"("states": [{"name": "P", "kind": "priority", "states": [{"name": "Work", )" + rule +
               R"(}, {"name": "Idle"}]}])";
    }

    static QString leaving(const QString& state, const QString& transition, const QString& target = {}) {
        return QString(R"("states": [{"name": "A", %1 "transitions": [{%2, "to": "B"}]}, {%3 "name": "B"}])")
            .arg(state, transition, target);
    }

private slots:
    void spots_data() {
        QTest::addColumn<QString>("cell");
        QTest::addColumn<QString>("best");
        for (const char* cell : {"(1, 2) (3.5, -4)", "[[1,2],[3.5,-4]]", "1,2; 3.5,-4", "1 2; 3.5 -4",
                                 "(1, 2), (3.5, −4), (9, 9)", R"(""1, 2"" ""3.5, -4"")"})
            QTest::newRow(cell) << cell << "3.5, -4";
        QTest::newRow("one") << "3, 4" << "3, 4";
        QTest::newRow("names") << "Well Barn" << "Well";
        QTest::newRow("count") << "2" << "list 1";
        QTest::newRow("none") << "none" << "";
        QTest::newRow("brackets") << "[]" << "";
    }

    void spots() {
        QFETCH(QString, cell);
        QFETCH(QString, best);
        const auto lines = traced(R"j("states": [{"name": "S", "do": ["Go(East)"]}])j", "time,list\n0,\"" + cell + '"');
        QCOMPARE(literalText(lines.back().actions.first().arguments.first()), best);
    }

    void aNameHasNoCoordinates() {
        const auto lines = traced(R"j("states": [{"name": "S", "do": ["Go(offset(goal, 1, 1))"]}])j", "goal\nWell");
        QCOMPARE(lines.back().warnings, QStringList{"The table gives “Well” no coordinates, so they count as 0."});
    }

    void positionsAreWorkedOut() {
        const auto lines =
            traced(R"j("states": [{"name": "S", "do": ["Go(point(distanceBetween(goal, point(0, 0)), 1))"]}])j",
                   "time,goal\n0,\"3, 4\"");
        QCOMPARE(literalText(lines.back().actions.first().arguments.first()), "5, 1");
    }

    void held_data() {
        QTest::addColumn<QString>("rule");
        QTest::addColumn<QString>("table");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* rule, const char* table, const char* expected) {
            QTest::addRow("%s: %s", rule, qPrintable(QString(table).section('\n', 0, 0))) << rule << table << expected;
        };
        const char* token = R"("when": "a", "claim": "'token'", "limit": 2)";
        row(token, "a,\"held(\"\"token\"\")\"\n1,2\n1,1\n1,2\n0,\n1,", "|token|token||");
        row(token, "a,held(token)\n1,2\n1,1", "|token");
        row(token, "a,Held( token )\n1,2\n1,1", "|token");
        row(R"("claim": "foe")", "foe,held(foe)\nOrc,1\nOrc,0", "|Orc");
        row(R"("claim": "foe")", "foe,held(foe),held(Big orc)\nOrc,1,0\nBig orc,,", "|Big orc");
        row(R"j("claim": "nearest( enemies() )")j", "nearest,held(nearest(enemies))\nOrc,1\n,0", "|Orc");
        row(R"("each": {"name": "s", "in": "list"}, "claim": "s")", "list;held(1, 2)\n(1, 2) (3, 4);1\n;0",
            "3, 4|3, 4");
    }

    void held() {
        QFETCH(QString, rule);
        QFETCH(QString, table);
        QFETCH(QString, expected);
        QStringList claims;
        for (const TraceLine& line : traced(ruled(rule), table))
            claims << literalText(line.claims.value(0).second);
        QCOMPARE(claims.mid(1).join('|'), expected);
    }

    void aColumnMayBeAboutASpot() {
        const QString rule = R"j("each": {"name": "s", "in": "list"}, "score": "20 - pathLength(s)", "claim": "s")j";
        const auto lines =
            traced(ruled(rule), "list;pathLength((1, 2));pathLength( (3.0,-4) )\n(1, 2) (3, -4);5;9\n;;2");
        QCOMPARE(literalText(lines[1].claims.value(0).second), "1, 2");
        QCOMPARE(literalText(lines[2].claims.value(0).second), "3, -4");
    }

    void aClaimIsNamedAsItsInnerMachineWritesIt() {
        Machine inner = test::machineFrom(R"("parameters": [{"name": "what", "type": "text", "value": "door"}], )" +
                                          ruled(R"("claim": "what")"));
        inner.name = "Inner";
        const Document document{{test::machineFrom(R"("states": [{"name": "S", "machine": "Inner"}])"), inner}};
        const engine::Compiled compiled = engine::compile(document, document.machines[0]);
        for (const QString heading : {"held(what)", "held(`S/what`)"}) {
            const auto lines = dryRun(*compiled.program, readRows(heading + "\n1\n0"), [] { return 0.5; }, {}, true);
            QVERIFY(lines[1].claims.isEmpty());
            QCOMPARE(literalText(lines[2].claims.value(0).second), "door");
        }
    }

    void refusals_data() {
        QTest::addColumn<QString>("rule");
        QTest::addColumn<QString>("table");
        QTest::addColumn<QString>("message");
        QTest::newRow("a slip") << R"("claim": "'token'")" << "a,held(tokn)\n1,1" << "Did you mean";
        QTest::newRow("nothing of that name") << R"("claim": "foe")" << "foe,held(fo)\nOrc,1" << "which no cell names";
        QTest::newRow("twice") << R"("claim": "'token'")" << "held(token),\"held(\"\"token\"\")\"\n1,1"
                               << "two columns";
        QTest::newRow("no claims") << R"("when": "a")" << "a,held(foe)\n1,1" << "is no input";
        QTest::newRow("half a spot") << R"("when": "a")" << "a;list\n1;(1, 2) (3)" << "not a list of spots";
        QTest::newRow("a status") << R"j("task": "Walk()")j" << "WalkStatus\ndone" << "running, succeeded, failed";
    }

    void refusals() {
        QFETCH(QString, rule);
        QFETCH(QString, table);
        QFETCH(QString, message);
        const QString said = test::failureOf([&] { traced(ruled(rule), table); });
        QVERIFY2(said.contains(message), qPrintable(said));
    }

    void reasons_data() {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("table");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const QString& keys, const char* table, const char* expected) {
            QTest::newRow(name) << keys << table << expected;
        };
        const QString walk = R"j("task": "Walk()", "timeout": 5, )j";
        const QString failed = R"("when": "failed")";
        row("running", leaving(walk, failed), "time\n0\n2",
            "A has not ended: Walk() is running; it times out in 3 s | B did not fire: A has not failed");
        row("task", leaving(walk, failed), "WalkStatus\nfailed", "A failed: Walk() has failed | B fired: A has failed");
        row("timeout", leaving(walk, failed), "time\n0\n5",
            "A failed: it has timed out after 5 s | B fired: A has failed");
        row("earlier", leaving(walk, failed), "WalkStatus\nsucceeded\nfailed",
            "A succeeded: that was decided in an earlier think | B did not fire: A has not failed");
        row("waiting", leaving(R"("until": "n > 3", "lasts": 2, )", failed), "n\n1\n2",
            "A has not ended: n is 2, needs > 3; active for 1.0 of 2 s | B did not fire: A has not failed");
        row("going on",
            leaving(R"("kind": "sequence", "states": [{"name": "One", "until": "a"}, {"name": "Two"}], )", failed),
            "a\n1", "One succeeded: a is true | A goes on from One to Two | B did not fire: A has not failed");
        row("a step fails",
            leaving(R"("kind": "sequence", "states": [{"name": "One", "failsIf": "a"}, {"name": "Two"}], )", failed),
            "a\n1", "One failed: a is true | A failed: One failed | B fired: A has failed");
        row("every", leaving({}, R"("every": 3)"), "time\n0\n1", "B did not fire: due in 2 s (every 3)");
        row("taken", leaving({}, R"("when": "a")", R"("claim": "'t'", "limit": 2, )"), "a,held(t)\n1,2",
            "B is not available: 2 of 2 held");
        row("missing", ruled(R"("claim": "foe")"), "a\n1", "Idle stays | Work is not available: foe is none");
        row("inside a function", leaving({}, R"j("when": "Big(n + 1)")j"), "a,n\n1,3",
            "B did not fire: Big(n + 1) is false, as x is 4, needs > 5");
        row("a function's parts", leaving({}, R"("when": "Need > 9")"), "n\n4",
            "B did not fire: Need is 4, needs > 9 / 4 from Need /     2 /     × 2 from Half(n) at 4");
        row("factors", ruled(R"j("score": "40 * Half(n) + n")j"), "n\n1",
            "Work stays with 21 / 20 from 40 * Half(n) /     40 /     × 0.5 from Half(n) at 1 / + 1 from n | Idle scored 0, lost to Work at 21");
        row("factors while another is busy",
            R"j("states": [{"name": "P", "kind": "priority", "states": [{"name": "Work", "when": "a", "score": "2 * n"}, {"name": "Idle", "busy": true}]}])j",
            "a,n\n0,1\n1,3", "Idle stays | Work did not compete: busy with Idle / 2 / × 3 from n");
        row("query", R"j("states": [{"name": "S", "do": ["Go(East)"]}])j", "a;list\n1;(1, 2) (3, 4) (9, 9)",
            "East found (3, 4) with 3, the best of 2; 1 rejected / (1, 2) scored 1 / (9, 9) was rejected: yOf(s) is 9, needs < 5");
        row("a member rests", ruled(R"("each": {"name": "s", "in": "list"}, "when": "a", "cooldown": 9)"),
            "a;list\n1;(1, 2)\n0;\n1;(1, 2) (3, 4)",
            "Work (3, 4) won: a is true | Work (1, 2) did not compete: cooling down for 2.0 of 9 s | Idle lost to Work (3, 4), which comes first");
        row("many spots", ruled(R"("each": {"name": "s", "in": "list"}, "when": "a")"), "a,list\n0,9",
            "Idle stays | Work (list 1) did not compete: a is false | Work (list 2) did not compete: a is false | "
            "Work (list 3) did not compete: a is false | Work (list 4) did not compete: a is false | Work did not win for 5 more spots");
    }

    void reasons() {
        QFETCH(QString, keys);
        QFETCH(QString, table);
        QFETCH(QString, expected);
        const TraceLine last = traced(keys, table).back();
        QStringList said;
        for (int index = 0; index < last.why.size(); ++index)
            said << (QStringList{last.why[index]} + last.details.value(index)).join(" / ");
        QCOMPARE(said.join(" | "), expected);
    }

    void theLogNamesWhatAQueueLoses() {
        const auto lines = traced(R"("events": [{"name": "hit", "keep": 1}], "states": [{"name": "S"}])",
                                  "time,event\n0," + QString("hit ").repeated(17) + "\n1,\n2,");
        QCOMPARE(lines[1].warnings, QStringList{"The event “hit” was dropped, as 16 were waiting already."});
        QCOMPARE(lines[2].warnings, QStringList());
        QCOMPARE(lines[3].warnings, QStringList{"Nothing used the event “hit”."});
    }
};

SANDTABLE_TEST(TableTasksTest)
#include "table_tasks_test.moc"
