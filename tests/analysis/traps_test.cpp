#include "analysis/acceptance.h"
#include "analysis/analysis.h"
#include "analysis/sketch.h"
#include "support/test.h"

using namespace sandtable;

class TrapsTest : public QObject {
    Q_OBJECT

    static void row(const char* name, const QString& states, const char* expected) {
        QTest::newRow(name) << states << expected;
    }

    static Machine machineWith(const QString& states) {
        return test::sketch("'actions': [{'name': 'Go'}, {'name': 'Say'}], 'states': [" + states + ']');
    }

    /// Without the inputs and actions that a case has no use for.
    static std::vector<Problem> problemsOf(const Machine& machine) {
        std::vector<Problem> problems = checkThoroughly({.machines = {machine}}).problems;
        std::erase_if(problems, [](const Problem& problem) { return problem.code == ProblemCode::Unused; });
        return problems;
    }

    /// A, with these keys, leads to B when the condition holds.
    static QString leaving(const QString& keys, const QString& condition) {
        return "{'name': 'A', " + keys + ", 'transitions': [{'when': '" + condition +
               "', 'to': 'B'}]}, {'name': 'B', 'transitions': [{'on': 'back', 'to': 'A'}]}";
    }

    static QString steps(const QString& list) { return "'kind': 'sequence', 'states': [" + list + ']'; }
    static QString regions(const QString& list) { return "'kind': 'parallel', 'states': [" + list + ']'; }
    static QString asRule(const QString& keys) {
        return "{'name': 'P', 'kind': 'priority', 'states': [{'name': 'R', 'when': 'a', " + keys +
               "}, {'name': 'Rest'}]}";
    }

    static inline const QString walk = "{'name': 'Walk', 'task': 'Go()'}";
    static inline const QString wait = "{'name': 'Wait', 'lasts': 1}";
    static inline const QString ending =
        "'states': [{'name': 'Try', 'transitions': [{'when': 'b', 'to': 'Lost'}, {'when': 'c', 'to': 'Won'}]}, "
        "{'name': 'Won', 'kind': 'final'}, {'name': 'Lost', 'kind': 'final', 'failure': true}]";

    static void rowsOfFailures() {
        row("a task fails", leaving("'task': 'Go()'", "succeeded"), "unhandled-failure A");
        row("it times out", leaving("'until': 'a', 'timeout': 2", "succeeded"), "unhandled-failure A");
        row("failsIf", leaving("'failsIf': 'a'", "b"), "unhandled-failure A");
        row("it is reacted to", leaving("'task': 'Go()'", "succeeded or failed"), "");
        row("a task that is not waited for", "{'name': 'A', 'task': 'Go()', 'transitions': [{'after': 2, 'to': 'A'}]}",
            "");
        row("one warning for a sequence", leaving(steps(walk + ", {'name': 'Talk', 'task': 'Say()'}"), "succeeded"),
            "unhandled-failure A");
        row("it passes up a sequence", leaving(steps(walk + ", " + wait), "failed"), "");
        row("and a parallel state", leaving(regions("{'name': 'S', " + steps(walk) + "}, " + wait), "failed"), "");
        row("but no ordinary one", leaving("'timeout': 9, 'states': [" + walk + ']', "failed"),
            "unhandled-failure Walk");
        row("a rule is spent", asRule(steps(walk + ", " + wait)), "");
        row("a final failure", leaving(ending, "succeeded"), "unhandled-failure A");
        row("its event is heard", "{'name': 'A', " + ending + ", 'transitions': [{'on': 'done.state.A', 'to': 'A'}]}",
            "");
    }

    static void rowsOfOutcomes() {
        row("cannot fail", leaving("'lasts': 1", "failed"), "impossible-outcome A B|unreachable B");
        row("cannot succeed", leaving("'until': 'false'", "succeeded"), "impossible-outcome A B|unreachable B");
        row("by its final states", leaving(ending, "succeeded or failed"), "");
        const QString leaves = "{'name': 'First', 'lasts': 1, 'transitions': [{'when': 'succeeded', 'to': 'B'}]}";
        row("the sequence goes on first", leaving(steps(leaves + ", " + wait), "succeeded"),
            "impossible-outcome First B");
        row("not after the last step", leaving(steps(wait + ", " + leaves), "a"), "");
        row("nor if it has ended itself", leaving("'until': 'b', " + steps(leaves + ", " + wait), "a"), "");
        const QString reacts = "{'name': 'Walk', 'task': 'Go()', 'transitions': [{'when': 'failed', 'do': ['Say()']}]}";
        row("the rule is spent first", asRule(steps(reacts)), "impossible-outcome Walk");
        row("not around an ordinary state", asRule("'states': [{'name': 'S', " + steps(reacts) + "}]"), "");
    }

    static void rowsOfSteps() {
        const QString busy = "{'name': 'Busy', 'do': ['Say()']}";
        row("a step never ends", asRule(steps(busy + ", " + wait + ", " + walk)),
            "unreachable Wait Walk|never-ends Busy");
        row("the last one need not", asRule(steps(wait + ", " + busy)), "");
        row("unless it is waited for", leaving(steps(wait + ", " + busy), "succeeded or a"),
            "impossible-outcome A B|never-ends Busy");
        row("a region never ends", asRule(steps("{'name': 'Both', " + regions(walk + ", " + busy) + "}, " + wait)),
            "unreachable Wait|never-ends Busy");
        row("the step around it does",
            asRule(steps("{'name': 'Both', 'lasts': 2, " + regions(walk + ", " + busy) + "}, " + wait)), "");
        row("a step can only fail", asRule(steps("{'name': 'S', 'until': 'false', 'timeout': 1}, " + wait)),
            "unreachable Wait");
        row("its until never holds", asRule(steps("{'name': 'S', 'until': 'n > 100'}, " + wait + ", " + walk)),
            "impossible S|unreachable Wait Walk");
        row("succeeds at once", asRule(steps("{'name': 'S', 'timeout': 3}, " + wait)), "instant-step S");
        row("waits for its timeout", asRule(steps(wait + ", {'name': 'S', 'timeout': 3, 'until': 'false'}")), "");
        row("too short", asRule(steps(wait + ", {'name': 'S', 'lasts': 0.1, 'do': ['Say()']}")), "do-never-runs S");
        row("long enough", asRule(steps(wait + ", {'name': 'S', 'lasts': 0.11, 'do': ['Say()']}")), "");
        row("a rule acts at once", asRule("'lasts': 0.1, 'do': ['Say()']"), "");
        row("a sequence is no dead end", "{'name': 'S', " + steps(wait + ", {'name': 'Last'}") + '}', "");
        row("unless it is stuck as a whole",
            "{'name': 'A', 'transitions': [{'on': 'e', 'to': 'S'}]}, {'name': 'S', " +
                steps(wait + ", {'name': 'Last'}") + '}',
            "dead-end S");
    }

    static void rowsOfTasks() {
        row("in two regions", asRule(regions(walk + ", {'name': 'Run', 'task': 'Go()'}")),
            "overlapping-tasks Run Walk");
        row("one inside the other", asRule("'task': 'Go()', " + steps(wait + ", " + walk)), "overlapping-tasks Walk R");
        row("one after the other", asRule(steps(walk + ", {'name': 'Run', 'task': 'Go()'}")), "");
        row("different actions", asRule(regions(walk + ", {'name': 'Talk', 'task': 'Say()'}")), "");
    }

private slots:
    void warnings_data() {
        QTest::addColumn<QString>("states");
        QTest::addColumn<QString>("expected");
        rowsOfFailures();
        rowsOfOutcomes();
        rowsOfSteps();
        rowsOfTasks();
    }

    void warnings() {
        QFETCH(QString, states);
        QFETCH(QString, expected);
        const Machine machine = machineWith(states);
        const std::vector<Problem> problems = problemsOf(machine);
        QCOMPARE(test::summaryOf(machine, problems), expected);
        for (const Problem& problem : problems) {
            Document accepting{.machines = {machine}};
            accepting.accepted << acceptanceOf(accepting, problem, "It is meant.");
            QCOMPARE(acceptanceFor(accepting, problem), 0);
            for (const Fix& fix : problem.fixes) {
                Machine fixed = machine;
                fix.apply(fixed);
                for (const Problem& left : checkDocument({.machines = {fixed}}))
                    QVERIFY2(left.severity != Severity::Error && left.code != problem.code, qPrintable(fix.title));
            }
        }
    }

    void aHalfTypedUntilLeavesNothingUnreachable() {
        const Machine machine = machineWith(asRule(steps("{'name': 'S', 'until': 'n >'}, " + wait)));
        QCOMPARE(test::summaryOf(machine, problemsOf(machine)), "syntax S");
    }

    void aFarmersJobIsClean() {
        const Machine machine = test::sketch(R"json(
            'controls': 'unit', 'variables': [{'name': 'energy', 'value': 1}],
            'curves': [{'name': 'Rested', 'points': [[0, 0], [0.5, 0.2], [1, 1]]}],
            'states': [{'name': 'Day', 'kind': 'priority', 'states': [
                {'name': 'Farm', 'kind': 'sequence', 'when': 'a', 'score': '40 * Rested(energy)', 'cooldown': 30,
                 'each': {'name': 'field', 'in': 'points(`Fields`)'}, 'claim': 'field', 'states': [
                    {'name': 'Walk', 'task': 'moveTo(field)', 'timeout': 20},
                    {'name': 'Work', 'do': ['energy = energy - 0.02 * dt'], 'lasts': 5},
                    {'name': 'Carry', 'task': 'moveTo(place(`Barn`))'}]},
                {'name': 'Idle'}]}])json");
        QCOMPARE(test::summaryOf(machine, problemsOf(machine)), "");
    }
};

SANDTABLE_TEST(TrapsTest)
#include "traps_test.moc"
