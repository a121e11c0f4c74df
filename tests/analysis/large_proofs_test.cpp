// Large machines get a verdict in little memory, and the memory limit holds for those that do not.

#include "analysis/behaviour/comparison.h"
#include "analysis/sketch.h"
#include "support/shapes.h"
#include "support/test.h"

using namespace sandtable;

class LargeProofsTest : public QObject {
    Q_OBJECT

    static constexpr int longEnoughMs = 250'000;

    static Machine rulesWith(int count, const std::function<void(State&, int)>& change) {
        Machine machine = test::shapes::rules(count).machines.first();
        for (int rule = 0; rule < count; ++rule)
            change(machine.states.edit(findState(machine, 'R' + QString::number(rule))), rule);
        return machine;
    }

    static std::vector<Problem> problemsOf(const Machine& machine, int megabytes) {
        return test::prove(machine, {.timeLimitMs = longEnoughMs, .memoryLimitMb = megabytes}).problems;
    }

    static QString summaryOf(const Machine& machine, int megabytes) {
        return test::summaryOf(machine, problemsOf(machine, megabytes));
    }

private slots:
    void aThousandRulesTakeLittleMemory() {
        QCOMPARE(summaryOf(test::shapes::rules(1000).machines.first(), 80), "");
        QCOMPARE(summaryOf(rulesWith(1000, [](State& state, int) { state.rule.cooldown = "2"; }), 80), "");
        QCOMPARE(summaryOf(rulesWith(1000, [](State& state, int) { state.rule.busy = "timeInState < 1"; }), 80), "");
    }

    void aStarvedRuleAmongManyNamesItsWinners() {
        const Machine machine = rulesWith(100, [](State& state, int rule) {
            if (rule == 50)
                state.rule = {"x > 70 and x <= 73", "50"};
        });
        QCOMPARE(summaryOf(machine, 200), "starved-rule R50 R70 R71 R72");
    }

    void eachOfManyRulesFlickersWithAStateOutside() {
        Machine machine = test::shapes::rules(70).machines.first();
        machine.inputs << Declaration{"b", expr::Base::Bool};
        const StateId priority = findState(machine, "P");
        const StateId out = addState(machine, rootState, "Out");
        addTransition(machine, {.source = priority, .target = out, .when = "b"});
        addTransition(machine, {.source = out, .target = priority});
        const std::vector<Problem> problems = problemsOf(machine, 200);
        QCOMPARE(problems.size(), 71U);
        QCOMPARE(std::ranges::count(problems, ProblemCode::Flicker, &Problem::code), 71);
    }

    void aLongCircleHasAWitness() {
        const std::vector<Problem> problems = problemsOf(test::shapes::flat(1000).machines.first(), 60);
        QCOMPARE(problems.size(), 1U);
        QCOMPARE(problems[0].code, ProblemCode::Flicker);
        QCOMPARE(problems[0].states.size(), 1000);
        QCOMPARE(problems[0].witness.rows.size(), 2001);
    }

    void codeThatIsTooLargeIsRefused() {
        const std::vector<Problem> problems = problemsOf(test::shapes::flat(1000).machines.first(), 1);
        QCOMPARE(problems.size(), 1U);
        QCOMPARE(problems[0].code, ProblemCode::Undecided);
        QCOMPARE(problems[0].message,
                 "The checker reached its memory limit of 1 MB, and could not decide anything about "
                 "the conditions of so large a machine.");
    }

    void termsStopAtTheLimit() {
        const std::vector<Problem> problems = problemsOf(test::shapes::flat(1000).machines.first(), 12);
        QCOMPARE(problems.size(), 1U);
        QCOMPARE(problems[0].code, ProblemCode::Undecided);
        QCOMPARE(problems[0].message, "The checker reached its memory limit of 12 MB, and could not decide whether the "
                                      "machine flickers anywhere.");
    }

    void eachMachineHasTheWholeLimit() {
        Document document = test::shapes::machines(2);
        document.machines[0] = test::shapes::flat(1000).machines.first();
        document.machines[1].transitions.edit(allTransitions(document.machines[1]).last()).when = "x > 0";
        const Findings findings = checkThoroughly(document, {.timeLimitMs = longEnoughMs, .memoryLimitMb = 1});
        QCOMPARE(findings.problems.size(), 2U);
        QCOMPARE(findings.problems[0].code, ProblemCode::Undecided);
        QCOMPARE(findings.problems[1].code, ProblemCode::Flicker);
    }

    void comparingStopsAtTheLimit() {
        const Document before = test::shapes::flat(1000);
        Document after = before;
        after.machines[0].transitions.edit(allTransitions(after.machines[0]).last()).when = "not not b";
        for (const int megabytes : {1, 14}) {
            const behaviour::Verdict verdict =
                behaviour::Comparison(before, after)
                    .verdictOn(0, {.timeLimitMs = longEnoughMs, .memoryLimitMb = megabytes});
            QCOMPARE(kindName(verdict.kind), "none-found");
            QCOMPARE(verdict.reason, QString("The memory limit of %1 MB was reached.").arg(megabytes));
        }
    }
};

SANDTABLE_TEST(LargeProofsTest)
#include "large_proofs_test.moc"
