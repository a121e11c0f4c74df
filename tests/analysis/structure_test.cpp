#include "analysis/acceptance.h"
#include "analysis/analysis.h"
#include "analysis/sketch.h"
#include "base/lists.h"
#include "support/files.h"
#include "support/test.h"

using namespace sandtable;

class StructureTest : public QObject {
    Q_OBJECT

    static void row(const char* name, const QString& keys, const char* expected) {
        QTest::newRow(name) << QString(keys).replace('\'', '"').replace('`', "\\\"") << expected;
    }

    static QString loop(const QString& transition) {
        return "'states': [{'name': 'A', 'transitions': [{" + transition + ", 'to': 'A'}]}]";
    }

private slots:
    void problems_data() {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("expected");
        row("one state", "'states': [{'name': 'A'}]", "");
        row("half typed", "'inputs': [{'name': 'hp', 'type': 'number'}], " + loop("'when': 'hp <'"), "syntax A");
        row("unknown name", loop("'when': 'Seen'"), "unknown-name A");
        row("unknown target", "'states': [{'name': 'A', 'transitions': [{'to': 'B'}]}]", "unknown-name A");
        row("unknown state", loop("'when': 'inState(`B`)'"), "unknown-name A");
        row("a number as a condition", loop("'when': '1 + 2'"), "type A");
        row("an action as a condition", "'actions': [{'name': 'Go'}], " + loop("'when': 'Go()'"), "type A");
        row("no states", "'states': []", "structure");
        row("for without when", loop("'for': 1"), "structure A");
        row("a choice that loops", "'states': [{'name': 'C', 'kind': 'choice', 'transitions': [{'to': 'C'}]}]",
            "structure C");
        row("no fallback", "'states': [{'name': 'P', 'kind': 'priority', 'states': [{'name': 'R', 'cooldown': 1}]}]",
            "structure R");
        row("unreachable with its inside",
            "'states': [{'name': 'A', 'kind': 'final'}, {'name': 'B', 'states': [{'name': 'C'}]}]", "unreachable B C");
        row("reached from any state",
            "'transitions': [{'on': 'a', 'to': 'A'}, {'on': 'b', 'to': 'B'}], "
            "'states': [{'name': 'A'}, {'name': 'B'}]",
            "");
        row("dead end", "'states': [{'name': 'A', 'transitions': [{'on': 'e', 'to': 'B'}]}, {'name': 'B'}]",
            "dead-end B");
        row("a final state",
            "'states': [{'name': 'A', 'transitions': [{'on': 'e', 'to': 'B'}]}, {'name': 'B', 'kind': 'final'}]", "");
        row("left through its parent",
            "'states': [{'name': 'P', 'transitions': [{'on': 'f', 'to': 'P'}], 'states': ["
            "{'name': 'A', 'transitions': [{'on': 'e', 'to': 'B'}]}, {'name': 'B'}]}]",
            "");
        row("unused declarations", "'inputs': [{'name': 'x'}], 'actions': [{'name': 'Go'}], 'states': [{'name': 'A'}]",
            "unused|unused");
        row("an event that nothing awaits", "'states': [{'name': 'A', 'enter': ['send(`e`)']}]", "unused A");
        const QString functions = "'curves': [{'name': 'C', 'points': [[0, 1]]}], 'functions': [{'name': 'F', "
                                  "'parameters': [{'name': 'x', 'type': 'number'}], 'value': ";
        row("used functions", functions + "'C(x)'}], " + loop("'when': 'F(1) > 0'"), "");
        row("an unused function and curve", functions + "'x'}], " + loop("'on': 'e'"), "unused|unused");
        row("an unused parameter", functions + "'C(1)'}], " + loop("'when': 'F(1) > 0'"), "unused");
        row("a variable that a parameter hides",
            "'variables': [{'name': 'x', 'value': 0}], " + functions + "'C(x)'}], " + loop("'when': 'F(1) > 0'"),
            "unused");
    }

    void problems() {
        QFETCH(QString, keys);
        QFETCH(QString, expected);
        const Machine machine = test::machineFrom(keys);
        QCOMPARE(test::summaryOf(machine, checkDocument({.machines = {machine}})), expected);
    }

    void theDocumentsOwnFunctionsAreChecked() {
        Document document = test::example("monster");
        document.functions = {{.name = "Twice", .parameters = {{"x", expr::Base::Number}}, .value = "2 * Soft(x)"}};
        document.curves = {{"Soft", {{0, 0}, {1, 1}}}};
        const auto found = [&] {
            QStringList lines;
            for (const Problem& problem : checkDocument(document))
                lines << locationOf(document, problem) + ": " + codeName(problem.code);
            return lines;
        };
        QCOMPARE(found(), QStringList{"All machines, function Twice: unused"});
        const Acceptance acceptance = acceptanceOf(document, checkDocument(document).at(0), "For later.");
        QCOMPARE(acceptance.name, "Twice");
        document.curves[0].points << QPointF(0, 2);
        QVERIFY(found().contains("All machines, curve Soft: structure"));
        document.curves[0].points.removeLast();
        document.machines[0].transitions.edit(0).when += " and Twice(1) > 0";
        QCOMPARE(found(), QStringList());
        document.machines[0].functions = document.functions;
        QCOMPARE(found(), QStringList{"All machines, function Twice: unused"});
    }

    void theDocumentsFunctionsAreCheckedAgainstTheMap() {
        Document document = test::example("monster");
        document.functions = {{.name = "Odd", .value = "exists('Nobody') or isFree('nroth')"}};
        document.machines[0].transitions.edit(0).when += " and Odd";
        QStringList lines;
        for (const Problem& problem : checkDocument(document))
            lines << locationOf(document, problem) + ": " + problem.message.section('.', 0, 0);
        lines.removeDuplicates();
        QCOMPARE(lines, (QStringList{"All machines, function Odd: No scenario has anything called “Nobody”",
                                     "All machines, function Odd: There is no direction “nroth”"}));
    }

    void aNameThatIsGivenToAParameterIsCheckedAgainstTheMap() {
        const auto warnings = [](const QString& ofPiece, const QString& ofState) {
            Document document = test::example("guard");
            document.machines[0].parameters << Declaration{.name = "cry", .value = QString("Halt")};
            Machine captain;
            captain.id = 90;
            captain.name = "Captain";
            captain.controls = Controls::Unit;
            State& duty = captain.states.edit(addState(captain, rootState, "Duty"));
            duty.machine = "Guard";
            duty.arguments = {{"beat", ofState}, {"cry", QString("Stop")}};
            document.machines << captain;
            QList<Piece>& pieces = document.scenarios[0].pieces;
            pieces[indexNamed(pieces, "Sentry")].parameters = {{"beat", ofPiece}, {"cry", QString("Stop")}};
            pieces[indexNamed(pieces, "Thief")].machine = "Captain";
            QStringList lines;
            for (const Problem& problem : checkDocument(document))
                if (problem.code == ProblemCode::UnknownName && problem.severity == Severity::Warning)
                    lines << locationOf(document, problem) + ": " + problem.message;
            return lines.join('\n');
        };
        QCOMPARE(warnings("Vault", "Yard"), "");
        QCOMPARE(warnings("", ""), "");
        QCOMPARE(warnings("Valt", "Yard"),
                 "The jewel, Sentry: Nothing on the map is called “Valt”. Did you mean “Vault”?");
        QCOMPARE(warnings("Vault", "Yarf"),
                 "Captain, Duty: No scenario that runs this machine has anything called “Yarf”. Did you mean “Yard”?");
    }

    void aMachineNeedsAMapOnlyForTheFunctionsThatItCalls() {
        Document document = test::example("platformer");
        document.functions = {{.name = "Far", .value = "exists('Gate')"}, {.name = "Farther", .value = "Far"}};
        const auto needsMap = [&] {
            return std::ranges::any_of(checkDocument(document),
                                       [](const Problem& problem) { return problem.message.contains("needs a map"); });
        };
        QVERIFY(!needsMap());
        document.machines[0].never << "Farther";
        QVERIFY(needsMap());
    }

    void aSlipGetsASuggestionAndAPlace() {
        Document document = test::example("monster");
        document.machines[0].transitions.edit(0).when = "PlayerIsNaer";
        const Problem problem = checkDocument(document).at(0);
        QVERIFY(problem.message.contains("Did you mean “PlayerIsNear”?"));
        QCOMPARE(locationOf(document, problem), "Monster, Patrol → Attack");
    }
};

SANDTABLE_TEST(StructureTest)
#include "structure_test.moc"
