#include "compiler/compile.h"
#include "debug/dry_run/dry_run.h"
#include "formats/failure.h"
#include "formats/tables/csv.h"
#include "support/files.h"
#include "support/test.h"

using namespace sandtable;

/// Groups, missing things and calls by their values in a dry run's table.
class TableGroupsTest : public QObject {
    Q_OBJECT

    static std::vector<TraceLine> traced(const QString& keys, const QString& table) {
        const QString declarations =
            R"("controls": "unit", "variables": [{"name": "r", "value": 20}], "inputs": [)"
            R"({"name": "crowd", "type": "group"}, {"name": "boss", "type": "unit"}, {"name": "word", "type": "text"}], )";
        const engine::Compiled compiled = engine::compile(test::machineFrom(declarations + keys));
        if (!compiled.runs())
            throw Error(compiled.problems.front().message);
        return dryRun(*compiled.program, readRows(table), [] { return 0.5; }, {}, true);
    }

    /// What an expression gives in each think.
    static QString seen(const QString& type, const QString& expression, const QString& table) {
        QStringList values;
        const QString action = R"("actions": [{"name": "Saw", "parameters": [{"name": "x", "type": "%1"}]}], )";
        const QString state = R"j("states": [{"name": "S", "do": ["Saw(%1)"]}])j";
        for (const TraceLine& line : traced(action.arg(type) + state.arg(expression), table))
            for (const TracedAction& action : line.actions)
                values << literalText(action.arguments.first());
        return values.join('|');
    }

private slots:
    void values_data() {
        QTest::addColumn<QString>("type");
        QTest::addColumn<QString>("expression");
        QTest::addColumn<QString>("table");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* type, const char* expression, const char* table, const char* expected) {
            QTest::addRow("%s: %s", expression, expected) << type << expression << table << expected;
        };
        row("group", "crowd",
            "time,crowd\n0,Orc Troll\n1,\n2,\"Big orc, Troll\"\n3,[a; b]\n4,2\n5,none\n6,\"Big orc,\"\n7,[]",
            R"(Orc Troll|Orc Troll|"Big orc" Troll|a b|"crowd 1" "crowd 2"||"Big orc"|)");
        row("number", "count(crowd)", "time,crowd\n0,\n1,a b c\n2,0\n3,7\n4,-", "0|3|0|7|0");
        row("number", "count(enemies(r))", "time,enemies\n0,a b", "2");
        row("number", "count(crowd)", "crowd,count\na b,5", "5");
        row("unit", "nearest(crowd)", "crowd,distanceTo(a),distanceTo(b)\na b,,\n,3,2\nnone,,", "a|b|");
        row("unit", "weakest(crowd)", "crowd,health,health(b)\na b c,50,10", "b");
        row("number", "totalHealth(crowd)", "crowd,health,health(b)\na b c,50,10", "110");
        row("group", "below(heroes(crowd), 50)", "crowd,isHero,isHero(a),healthPercent(b)\na b c,true,false,80", "c");
        row("group", "within(crowd, boss, 5)", "crowd;boss;distanceBetween(a, Gate)\na b;Gate;9", "b");
        row("bool", "nearest(crowd) == boss", "crowd,boss\na,a\n,b\nnone,none", "true|false|true");
        row("number", "health(nearest(crowd))", "crowd,\"health(\"\"crowd 1\"\")\"\n2,40", "40");
        row("number", "count(enemies(r)) - count(enemies(r / 2))", "count(enemies(20)),count(enemies(10))\n7,3", "4");
        row("number", "distanceTo(nearest(enemies(-r)))", "time,distanceTo(nearest(enemies(-20)))\n0,infinity\n1,-∞",
            "inf|-inf");
        row("number", "count(enemies(r))", "count(enemies(r)),count(enemies(20)),count\n1,2,3", "1");
        row("number", "count(enemies(r)) + 10 * count(enemies(20))", "time,count(enemies(20))\n0,2", "22");
        row("number", "count(enemies(r)) + 10 * count(enemies(20))", "count,count(enemies(20))\n3,2", "23");
        row("text", "word", "time,word\n0,go\n1,\n2,''", "go|go|");
    }

    void values() {
        QFETCH(QString, type);
        QFETCH(QString, expression);
        QFETCH(QString, table);
        QFETCH(QString, expected);
        QCOMPARE(seen(type, expression, table), expected);
    }

    void refusals_data() {
        QTest::addColumn<QString>("table");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* table, const char* message) { QTest::newRow(message) << table << message; };
        row("time,crowd\n0,-1", "line 2: “-1” in the column “crowd” is not a group.");
        row("time,crowd\n0,2.5", "line 2: “2.5” in the column “crowd” is not a group.");
        row("time,crowd\n0,1001", "line 2: “1001” in the column “crowd” is not a group.");
        row("time,crowd\n0,[a b", "line 2: “[a b” in the column “crowd” is not a group.");
        row("time,crowd\n0,\"a,,b\"", "line 2: “a,,b” in the column “crowd” is not a group.");
        row("time,crowd\n0,\"a \"\"b\"", "line 2: “a \"b” in the column “crowd” is not a group.");
        row("time,crowd\n0,a b a", "line 2: The group in the column “crowd” has “a” twice.");
        row("crowd,health(bos)\na,1", "line 1: The column “health(bos)” is about “bos”, which no cell names.");
        row("crowd,mana(a)\na,1", "line 1: The column “mana(a)” is no input");
        row("crowd,count(enemies(6))\na,1", "line 1: The column “count(enemies(6))” is no input");
        row("crowd,health(a),health('a')\na,1,2", "line 1: There are two columns");
    }

    void refusals() {
        QFETCH(QString, table);
        QFETCH(QString, message);
        QCOMPARE(
            test::failureOf([&] { seen("number", "health(boss) + count(enemies(5))", table); }).left(message.size()),
            message);
    }

    void aRuleCompetesForEachMemberByName() {
        const std::vector<TraceLine> lines = traced(
            R"j("states": [{"name": "P", "kind": "priority", "states": [
                {"name": "Hunt", "each": {"name": "foe", "in": "crowd"}, "score": "100 - health(foe)", "enter": ["attack(foe)"]},
                {"name": "Rest"}]}])j",
            "crowd,health(Orc),health(Troll)\nOrc Troll,80,30\n,10,\nnone,,");
        QCOMPARE(lines[1].members, {std::pair(QString("Hunt"), QString("Troll"))});
        QVERIFY(lines[1].why.contains("Hunt (Orc) scored 20, lost to Hunt (Troll) at 70"));
        QCOMPARE(literalText(lines[2].actions.at(0).arguments.at(0)), "Orc");
        QCOMPARE(lines[3].active, {"Rest"});
        QVERIFY(lines[3].why.contains("Hunt did not compete: crowd is empty"));
    }
};

SANDTABLE_TEST(TableGroupsTest)
#include "table_groups_test.moc"
