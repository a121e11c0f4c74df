#include "analysis/analysis.h"
#include "analysis/sketch.h"
#include "base/lists.h"
#include "formats/open_file.h"
#include "support/files.h"
#include "support/test.h"

using namespace sandtable;

class SharedUpdatesTest : public QObject {
    Q_OBJECT

    /// A leads to B under the guard, and B runs the statements on entry and exit.
    static Machine counting(const QString& variable, const QString& guard, const QString& enter, const QString& exit) {
        return test::sketch("'variables': [{'name': 'x', " + variable +
                            "}, {'name': 'y', 'value': 0}], "
                            "'parameters': [{'name': 'most', 'value': 3}], "
                            "'functions': [{'name': 'Next', 'value': 'x + 1'}], "
                            "'states': [{'name': 'A', 'transitions': [{'when': '" +
                            guard +
                            "', 'to': 'B'}]}, "
                            "{'name': 'B', 'enter': ['" +
                            enter + "'], 'exit': ['" + exit +
                            "'], "
                            "'transitions': [{'after': 1, 'to': 'A'}]}]");
    }

    static std::vector<Problem> updatesIn(const Document& document) {
        std::vector<Problem> problems = checkDocument(document);
        std::erase_if(problems, [](const Problem& problem) { return problem.code != ProblemCode::SharedUpdate; });
        return problems;
    }

    static inline const QString team = "'value': 0, 'scope': 'team'";

private slots:
    void warns_data() {
        QTest::addColumn<QString>("variable");
        QTest::addColumn<QString>("statement");
        QTest::addColumn<int>("warnings");
        for (const char* statement : {"x = x + 1", "x = 1 + x", "x = x - 1", "x = max(x, n)", "x = Next"})
            QTest::newRow(statement) << team << statement << 1;
        QTest::newRow("the world's") << "'value': 0, 'scope': 'world'" << "x = x * 2" << 1;
        QTest::newRow("the agent's own") << "'value': 0" << "x = x + 1" << 0;
        QTest::newRow("from another") << team << "x = y + 1" << 0;
        QTest::newRow("into another") << team << "y = x + 1" << 0;
    }

    void warns() {
        QFETCH(QString, variable);
        QFETCH(QString, statement);
        QFETCH(int, warnings);
        QCOMPARE(countOf(updatesIn({.machines = {counting(variable, "a", statement, statement)}})), warnings);
    }

    void offersAClaim_data() {
        QTest::addColumn<QString>("variable");
        QTest::addColumn<QString>("guard");
        QTest::addColumn<QString>("enter");
        QTest::addColumn<QString>("exit");
        QTest::addColumn<QString>("expected"); // the limit and what is left of the guard
        const auto up = [](const char* guard, const char* expected) {
            QTest::newRow(guard) << team << guard << "x = x + 1" << "x = x - 1" << expected;
        };
        up("x < 2", "2|");
        up("a and 2 >= x and (b or c)", "3|a and (b or c)");
        up("(a or b) and x == 0", "|a or b");
        up("x < most", "most|");
        up("a", "|a");
        up("x < 2 or a", "no fix");
        up("x > 2", "no fix");
        up("x < 2 and x < 3", "no fix");
        QTest::newRow("counting down") << "'value': 4, 'scope': 'world'" << "x > 0" << "x = x - 1" << "x = 1 + x"
                                       << "4|";
        QTest::newRow("a tally") << team << "a" << "x = x + 1" << "y = 1" << "no fix";
        QTest::newRow("read elsewhere") << team << "x < 2" << "x = x + 1" << "y = x" << "no fix";
    }

    void offersAClaim() {
        QFETCH(QString, variable);
        QFETCH(QString, guard);
        QFETCH(QString, enter);
        QFETCH(QString, exit);
        QFETCH(QString, expected);
        Machine machine = counting(variable, guard, enter, exit);
        machine.functions.clear();
        const QList<Fix> fixes = updatesIn({.machines = {machine}}).at(0).fixes;
        if (fixes.isEmpty()) {
            QCOMPARE("no fix", expected);
            return;
        }
        fixes[0].apply(machine);
        const State& state = machine.states[findState(machine, "B")];
        QCOMPARE(state.limit + '|' + machine.transitions[0].when, expected);
        QCOMPARE(state.claim, "\"x\"");
        QCOMPARE(state.claimScope == ClaimScope::World, variable.contains("world"));
        QCOMPARE(state.enter + state.exit, QStringList());
        QCOMPARE(namesOf(machine.variables), QStringList{"y"});
    }

    void noClaimIsOfferedWhereNoneCouldStand() {
        Machine machine = counting(team, "a", "x = x + 1", "x = x - 1");
        machine.functions.clear();
        Machine other = machine;
        other.id = machine.id + 1;
        other.name = "Other";
        QVERIFY(updatesIn({.machines = {machine, other}}).at(0).fixes.isEmpty());
        machine.states.edit(rootState).initial = findState(machine, "B");
        QVERIFY(updatesIn({.machines = {machine}}).at(0).fixes.isEmpty());
    }

    void aCounterThatATestReadsStaysDeclared() {
        Document document = openFile(test::sourcePath("tests/data/released/566fde1/squad.sandtable")).document;
        const std::vector<Problem> problems = updatesIn(document);
        QCOMPARE(test::summaryOf(document.machines[0], problems), "shared-update Suppress");
        problems[0].fixes.at(0).apply(document.machines[0]);
        QVERIFY(updatesIn(document).empty());
        QVERIFY(findNamed(document.machines[0].variables, "tokens"));
    }
};

SANDTABLE_TEST(SharedUpdatesTest)
#include "shared_updates_test.moc"
