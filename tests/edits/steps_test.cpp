#include "compiler/compile.h"
#include "edits/paste.h"
#include "edits/performing.h"
#include "edits/structure.h"
#include "support/test.h"

using namespace sandtable;

/// Structural edits around sequences, tasks and claims.
class StepsTest : public QObject {
    Q_OBJECT

    /// "S[A{until x} B]" is a sequence, and "P(A>B:when B)" any other state.
    static QString sketchOf(const Machine& machine, StateId parent = rootState) {
        QStringList sketches;
        for (const StateId id : machine.states[parent].children) {
            const State& state = machine.states[id];
            QString sketch = state.name;
            if (!(state.until + state.lasts).isEmpty())
                sketch += state.until.isEmpty() ? "{lasts " + state.lasts + '}' : "{until " + state.until + '}';
            if (!state.children.isEmpty())
                sketch += QString(state.kind == StateKind::Sequence ? "[%1]" : "(%1)").arg(sketchOf(machine, id));
            for (const TransitionId arrow : state.transitions)
                sketch += '>' + targetName(machine, machine.transitions[arrow]) + ':' + machine.transitions[arrow].when;
            sketches << sketch;
        }
        return sketches.join(' ');
    }

    static void row(const char* name, const QString& states, const char* command, const char* sketch,
                    const char* asked = "") {
        QTest::newRow(name) << states << command << sketch << asked;
    }

    static QString steps(const char* keys = "", const char* others = "") {
        return QString("{'name': 'S', 'kind': 'sequence', %1 'states': [{'name': 'A', 'lasts': 1}, {'name': 'B'}, "
                       "{'name': 'C', 'lasts': 2}]} %2")
            .arg(keys, others);
    }

    static void addKinds() {
        row("a chain becomes steps",
            "{'name': 'P', 'initial': 'A', 'states': [{'name': 'C'}, {'name': 'B', 'transitions': [{'after': 2, 'to': 'C'}]},"
            "{'name': 'A', 'transitions': [{'when': 'time > 1', 'to': 'B'}]}]}",
            "kind P sequence", "P[A{until time > 1} B{lasts 2} C]");
        row("a way back is lost",
            "{'name': 'P', 'states': [{'name': 'A', 'transitions': [{'to': 'B'}]}, {'name': 'B', 'transitions': [{'to': 'A'}]}]}",
            "kind P sequence", "P[A B]", "“B → A” will be deleted");
        row("a second way on is lost",
            "{'name': 'P', 'states': [{'name': 'A', 'transitions': [{'after': 1, 'to': 'B'}, {'after': 2, 'to': 'B'}]}, {'name': 'B'}]}",
            "kind P sequence", "P[A{lasts 1} B]", "(after 2 s) will be deleted");
        row("a way in leads to the start",
            "{'name': 'Z', 'transitions': [{'to': 'B'}]}, {'name': 'P', 'states': [{'name': 'A'}, {'name': 'B'}]}",
            "kind P sequence", "Z>P: P[A B]", "will lead to the start of “P”");
        row("rules become steps",
            "{'name': 'P', 'kind': 'priority', 'margin': 1, 'states': [{'name': 'A', 'score': 2}, {'name': 'B'}]}",
            "kind P sequence", "P[A B]", "settings of “A” for picking rules will be lost");
        row("an empty sequence gets a step", "{'name': 'P'}", "kind P sequence", "P[Step]");
        row("steps become a chain", steps(), "kind S plain", "S(A{lasts 1}>B:succeeded B>C: C{lasts 2})");
        row("its outcome is read", steps("'transitions': [{'when': 'failed', 'to': 'S'}],"), "kind S parallel",
            "S(A{lasts 1} B C{lasts 2})>S:failed", "no longer succeed with its last step");
        row("regions do not resume", steps("'resume': true,"), "kind S parallel", "S(A{lasts 1} B C{lasts 2})",
            "no longer resume");
        row("only a final is a failure", "{'name': 'A'}, {'name': 'F', 'kind': 'final', 'failure': true}",
            "kind F plain", "A F");
    }

private slots:
    void machinesStayValid_data() {
        QTest::addColumn<QString>("states");
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("sketch");
        QTest::addColumn<QString>("asked");
        addKinds();
        row("reorder", steps(), "move C S 0", "S[C{lasts 2} A{lasts 1} B]", "will start in “C”");
        row("reorder later steps", steps(), "move C S 1", "S[A{lasts 1} C{lasts 2} B]");
        row("group neighbours", steps(), "group A B", "S[Group[A{lasts 1} B] C{lasts 2}]");
        row("group others", steps(), "group A C", "S[Group[A{lasts 1} C{lasts 2}] B]", "another order");
        row("group what resumes", steps("'resume': true,"), "group B C", "S[A{lasts 1} Group[B C{lasts 2}]]",
            "resume in another place");
        row("group a claim", "{'name': 'A'}, {'name': 'B', 'claim': '`x`'}, {'name': 'C'}", "group B C",
            "A Group(B C)");
        row("ungroup", steps(), "ungroup S", "A{lasts 1}>B:succeeded B>C: C{lasts 2}", "no longer be among the steps");
        row("ungroup among steps",
            "{'name': 'O', 'kind': 'sequence', 'states': [" + steps("", ", {'name': 'D'}") + "]}", "ungroup S",
            "O[A{lasts 1} B C{lasts 2} D]");
        row("ungroup a step's chain",
            "{'name': 'O', 'kind': 'sequence', 'states': [{'name': 'G', 'states': ["
            "{'name': 'A', 'transitions': [{'after': 1, 'to': 'B'}]}, {'name': 'B'}]}]}",
            "ungroup G", "O[A{lasts 1} B]", "will be among the steps of “O”");
        row("ungroup a time-out", "{'name': 'G', 'timeout': 3, 'states': [{'name': 'A'}]}", "ungroup G", "A",
            "succeeds or fails, will be lost");
        row("move in",
            steps("", ", {'name': 'Y', 'transitions': [{'to': 'Z'}]}, {'name': 'Z', 'transitions': [{'to': 'Y'}]}"),
            "move Z S", "S[A{lasts 1} B C{lasts 2} Z>Y:] Y>S:", "will lead to the start of “S”");
        row("move out", steps(), "move C", "S[A{lasts 1} B] C{lasts 2}");
        row("move the only one out", "{'name': 'Z'}, {'name': 'S', 'kind': 'sequence', 'states': [{'name': 'A'}]}",
            "move A", "Z S A");
    }

    void machinesStayValid() {
        QFETCH(QString, states);
        QFETCH(QString, command);
        QFETCH(QString, sketch);
        QFETCH(QString, asked);
        Machine machine = test::machineOf(states);
        QVERIFY(engine::compile(machine).runs());
        const QString question = test::questionFor({.machines = {machine}}, command);
        test::perform(machine, command);
        QCOMPARE(sketchOf(machine), sketch);
        for (const Problem& problem : engine::compile(machine).problems)
            QFAIL(qPrintable(problem.message));
        QVERIFY2(asked.isEmpty() ? question.isEmpty() : question.contains(asked), qPrintable(question));
    }

    void aNamedTransitionBecomesAStepsEndingAndKeepsItsWords() {
        Machine machine;
        const StateId job = addState(machine, rootState, "Job");
        const StateId walk = addState(machine, job, "Walk");
        addTransition(machine, {.source = walk,
                                .target = addState(machine, job, "Rest"),
                                .when = "time > 1",
                                .name = "Arrived",
                                .note = "Or nearly"});
        edits::setKind(machine, job, StateKind::Sequence);
        QCOMPARE(sketchOf(machine), "Job[Walk{until time > 1} Rest]");
        QCOMPARE(machine.states[walk].note, "Arrived\nOr nearly");
    }

    void pastedStatesBecomeSteps() {
        Document document{.machines = {test::machineOf(steps())}};
        const Machine piece = test::machineOf("{'name': 'X', 'transitions': [{'after': 3, 'to': 'Y'}]},"
                                              "{'name': 'Y', 'transitions': [{'to': 'X'}]}");
        QCOMPARE(test::question(edits::ofPastingSteps(piece)),
                 "No transition leads to a step, so “Y → X” will be deleted.");
        edits::paste(document, 0, {.machines = {piece}}, findState(document.machines[0], "S"));
        QCOMPARE(sketchOf(document.machines[0]), "S[A{lasts 1} B C{lasts 2} X{lasts 3} Y]");
    }
};

SANDTABLE_TEST(StepsTest)
#include "steps_test.moc"
