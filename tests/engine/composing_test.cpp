#include "analysis/analysis.h"
#include "compiler/inlining.h"
#include "edits/rename.h"
#include "formats/sandtable/document_file.h"
#include "rig.h"
#include "support/test.h"

using namespace sandtable;
using test::Rig;

class ComposingTest : public QObject {
    Q_OBJECT

    static QString hunter(const QString& ruleKeys, const QString& priorityKeys = {}) {
        return R"j("controls": "unit", "states": [{"name": "P", "kind": "priority", )j" + priorityKeys +
               R"j( "states": [
            {"name": "Hunt", "each": {"name": "foe", "in": "crowd"}, "enter": ["aim(foe)"], "exit": ["say('drop')", "aim(foe)"], )j" +
               ruleKeys + R"j(}, {"name": "Idle"}]}])j";
    }

    static Machine counter() {
        return Rig::machine(
            R"j("parameters": [{"name": "step", "value": 1}], "variables": [{"name": "sum", "value": 0}],
            "transitions": [{"when": "b", "to": "Over"}],
            "states": [{"name": "Count", "do": ["sum = sum + step", "show(choose(inState('Count'), sum, 0))"]},
                       {"name": "Over", "kind": "final"}])j",
            "Counter");
    }

    static QString phases() {
        return R"j("parameters": [{"name": "pace", "value": 100}], "variables": [{"name": "sum", "value": 0}], "states": [
            {"name": "Phase 1", "machine": "Counter", "arguments": {"step": 5}, "transitions": [{"on": "done.state.Phase 1", "to": "Phase 2"}]},
            {"name": "Phase 2", "machine": "Counter", "arguments": {"step": "pace"},
             "transitions": [{"when": "a and inState('Phase 2/Count') and sum == 0", "to": "Phase 1/Count"}]}])j";
    }

private slots:
    void aRuleCompetesForEachMember() {
        Rig rig(hunter(R"j("when": "health(foe) < 40", "score": "health(foe)")j"));
        QCOMPARE(rig.thinks({"crowd=125", "crowd=21", "crowd=123", "crowd=5", ""}),
                 "unit2 > Hunt | > Hunt | drop unit2 unit3 > Hunt | drop unit3 > Idle | > Idle");
    }

    void aTieGoesToTheEarlierMember() {
        Rig rig(hunter(R"("score": 1)"));
        QCOMPARE(rig.thinks({"crowd=31", "crowd=13"}), "unit3 > Hunt | drop unit3 unit1 > Hunt");
    }

    void theMarginIsForTheCurrentMemberOnly() {
        Rig rig(hunter(R"j("score": "health(foe)")j", R"("margin": 15,)"));
        QCOMPARE(rig.thinks({"crowd=1", "crowd=21", "crowd=31"}), "unit1 > Hunt | > Hunt | drop unit1 unit3 > Hunt");
    }

    void aBusyRuleKeepsItsMemberUnlessItIsUrgent() {
        Rig patient(hunter(R"j("score": "health(foe)", "busy": "a")j"));
        QCOMPARE(patient.thinks({"crowd=1 a", "crowd=2 a", "crowd=2"}),
                 "unit1 > Hunt | > Hunt | drop unit1 unit2 > Hunt");
        Rig urgent(hunter(R"j("score": "health(foe)", "busy": "a", "urgent": true)j"));
        QCOMPARE(urgent.thinks({"crowd=2 a", "crowd=1 a", "crowd=3 a"}),
                 "unit2 > Hunt | > Hunt | drop unit2 unit3 > Hunt");
    }

    void mistakesInEach() {
        const auto errorIn = [](const QString& from, const QString& to) {
            return test::errorOf(hunter(R"("score": 1)").replace(from, to));
        };
        QVERIFY(errorIn("crowd", "n").startsWith("type"));
        QVERIFY(errorIn("crowd", "within(crowd, foe, 1)").startsWith("unknown-name"));
        QVERIFY(errorIn("Idle\"", "Idle\", \"do\": [\"aim(foe)\"]").startsWith("unknown-name"));
        QVERIFY(errorIn("Idle\"", "Idle\", \"each\": {\"name\": \"x\", \"in\": \"crowd\"}").contains("fallback"));
        QVERIFY(errorIn("\"foe\"", "\"a foe\"").startsWith("syntax"));
    }

    void eachUseOfAMachineHasItsOwnParametersAndVariables() {
        Rig rig(phases(), {counter()});
        QCOMPARE(rig.thinks({"", "", "b", "", "", "a", ""}),
                 "5 > Phase 1/Count | 10 > Phase 1/Count | > Phase 1/Over | > Phase 2/Count | 100 > Phase 2/Count | "
                 "> Phase 1/Count | 15 > Phase 1/Count");
    }

    void machinesNest() {
        const Machine middle = Rig::machine(R"("parameters": [{"name": "much", "value": 1}],
            "states": [{"name": "In", "machine": "Counter", "arguments": {"step": "much"}}])",
                                            "Middle");
        Rig rig(R"("states": [{"name": "Out", "machine": "Middle", "arguments": {"much": 7}}])", {middle, counter()});
        QCOMPARE(rig.thinks({"", ""}), "7 > Out/In/Count | 14 > Out/In/Count");
    }

    void theOuterMachineKeepsItsIds() {
        const Document document{{Rig::machine(phases()), counter()}};
        std::vector<Problem> problems;
        const Machine& own = document.machines[0];
        const Machine whole = engine::inlined(document, own, problems);
        QVERIFY(problems.empty());
        for (const StateId id : statesInside(own))
            QCOMPARE(whole.states[id].name, own.states[id].name);
        for (const TransitionId id : allTransitions(own))
            QCOMPARE(whole.transitions[id].source, own.transitions[id].source);
        QCOMPARE(engine::ownStateAround(own, whole, findState(whole, "Phase 2/Over")), findState(own, "Phase 2"));
        for (const Problem& problem : checkMachine(document, own))
            QVERIFY2(problem.code == ProblemCode::Unused && !problem.message.contains("pace"),
                     qPrintable(problem.message));
    }

    void mistakesInUsingAMachine() {
        const auto errorOfUse = [](const QString& keys, const Machine& inner, const QString& outerKeys = {}) {
            return test::errorOf(outerKeys + R"("states": [{"name": "S", )" + keys + "}]", {inner});
        };
        const QString use = R"("machine": "Counter")";
        QVERIFY(errorOfUse(R"("machine": "Countr")", counter()).contains("Did you mean “Counter”"));
        QVERIFY(errorOfUse(R"("machine": "M")", counter()).contains("include itself"));
        QVERIFY(errorOfUse(use, Rig::machine(R"("states": [{"name": "Back", "machine": "M"}])", "Counter"))
                    .contains("include itself"));
        QVERIFY(errorOfUse(use + R"(, "arguments": {"stp": 1})", counter()).contains("Did you mean “step”"));
        QVERIFY(errorOfUse(use + R"(, "arguments": {"step": true})", counter()).startsWith("type"));
        QVERIFY(errorOfUse(use + R"(, "states": [{"name": "Own"}])", counter()).contains("of its own"));
        QVERIFY(errorOfUse(use, counter(), R"("inputs": [{"name": "choose", "type": "bool"}],)")
                    .contains("built-in meaning"));
        Machine retyped = counter();
        retyped.inputs[0].type = expr::Base::Number;
        QVERIFY(errorOfUse(use, retyped).contains("differently"));
    }

    void noLocalNameHidesAParameterThatIsHandedOn() {
        const Machine inner = Rig::machine(R"j("parameters": [{"name": "step", "value": 1}],
            "functions": [{"name": "more", "parameters": [{"name": "pace", "type": "number"}], "value": "pace + step"},
                          {"name": "near", "each": {"name": "pace", "in": "posts"}, "when": "xOf(pace) > step"}],
            "states": [{"name": "P", "kind": "priority", "states": [
                {"name": "Go", "each": {"name": "pace", "in": "posts"},
                 "enter": ["show(more(10))", "show(xOf(near))", "show(xOf(pace) * step)"]}, {"name": "Idle"}]}])j",
                                           "Inner");
        Rig rig(R"("parameters": [{"name": "pace", "value": 3}],
            "states": [{"name": "S", "machine": "Inner", "arguments": {"step": "pace"}}])",
                {inner});
        QCOMPARE(rig.think("posts=24"), "13 4 6 > S/Go");
    }

    void anEventHasOneQueueForAllUses() {
        const Machine inner = Rig::machine(R"("parameters": [{"name": "patience", "value": 1}],
            "events": [{"name": "hit", "keep": "patience"}], "states": [{"name": "Wait"}])",
                                           "Inner");
        const auto errorOfTwo = [&](const QString& arguments) {
            return test::errorOf(QString(R"("parameters": [{"name": "both", "value": 2}], "states": [
                {"name": "A", "machine": "Inner", "arguments": {%1}}, {"name": "B", "machine": "Inner", "arguments": {%1}}])")
                                     .arg(arguments),
                                 {inner});
        };
        QVERIFY(errorOfTwo({}).contains("that each use of “Inner” has for itself"));
        QCOMPARE(errorOfTwo(R"("patience": "both")"), "");
        const Machine plain = Rig::machine(R"("events": [{"name": "hit"}], "states": [{"name": "Wait"}])", "Inner");
        QVERIFY(test::errorOf(
                    R"("events": [{"name": "hit", "keep": 1}], "states": [{"name": "A", "machine": "Inner"}])", {plain})
                    .contains("“Inner” gives “hit” another “keep”"));
    }

    void aClashWithAFunctionNamesItsCause() {
        const Machine outer = Rig::machine(
            R"("functions": [{"name": "near", "value": "a"}], "states": [{"name": "S", "machine": "Inner"}])");
        Document document{{outer, Rig::machine(R"("states": [{"name": "Wait", "until": "near"}])", "Inner")}};
        document.functions = {{.name = "near", .value = "true"}};
        QVERIFY(test::errorOf(document).contains("the “near” for all machines"));
        document.machines[1].inputs << Declaration{"near", expr::Base::Bool};
        QVERIFY(test::errorOf(document).contains("“Inner” declares “near” differently"));
    }

    void tasksOverlapAcrossInnerMachines() {
        const auto overlaps = [](const QString& outer, const QString& inner) {
            const Document document{{Rig::machine(outer), Rig::machine(inner, "Inner")}};
            QStringList states;
            for (const Problem& problem : checkMachine(document, document.machines[0]))
                if (problem.code == ProblemCode::OverlappingTasks)
                    states << locationOf(document, problem);
            return states.join(';');
        };
        const QString job = R"j("states": [{"name": "Job", "task": "work()"}])j";
        QCOMPARE(overlaps(R"("states": [{"name": "Both", "kind": "parallel",
            "states": [{"name": "A", "machine": "Inner"}, {"name": "B", "machine": "Inner"}]}])",
                          job),
                 "M, B");
        QCOMPARE(overlaps(R"j("states": [{"name": "A", "machine": "Inner", "task": "work()"}])j", job), "M, A");
        QCOMPARE(overlaps(R"("states": [{"name": "A", "machine": "Inner"}])",
                          R"j("states": [{"name": "Around", "task": "work()", )j" + job + "}]"),
                 "");
    }

    void anErrorInsideIsBlamedOnTheStateThatUsesIt() {
        Machine broken = counter();
        broken.states.edit(findState(broken, "Count")).exit = {"oops()"};
        const Document document{{Rig::machine(phases()), broken}};
        const std::vector<Problem> problems = engine::compile(document, document.machines[0]).problems;
        QCOMPARE(problems.size(), 2U);
        QCOMPARE(problems[1].site.item, (Item{Part::State, findState(document.machines[0], "Phase 2")}));
        QVERIFY(problems[1].message.startsWith("Phase 2/Count: Unknown name"));
    }

    void machinesThatMultiplyAreRefused() {
        QList<Machine> levels;
        for (int level = 0; level < 8; ++level) {
            Machine machine;
            machine.name = QString::number(level);
            for (int use = 0; use < 20; ++use)
                machine.states.edit(addState(machine, rootState, QString::number(use))).machine =
                    level < 7 ? QString::number(level + 1) : QString();
            levels << machine;
        }
        QVERIFY(test::errorOf(R"("states": [{"name": "S", "machine": "0"}])", levels).contains("limit of 20000"));
    }

    void theKeysSurviveSaving() {
        const Document document =
            readDocument(writeDocument({{Rig::machine(phases()), Rig::machine(hunter(R"("score": 1)"), "H")}}));
        QCOMPARE(document.machines[0].states[1].machine, "Counter");
        QCOMPARE(document.machines[0].states[1].arguments.value("step"), Literal(5.0));
        QCOMPARE(document.machines[1].states[2].rule.each, (Each{"foe", "crowd"}));
    }

    void renamesFollow() {
        Document document{{Rig::machine(phases()), counter(), Rig::machine(hunter(R"("score": 1)"), "H")}};
        using edits::Sort;
        const QList<std::pair<edits::Symbol, QString>> names{
            {{Sort::Machine, 1}, "Tally"}, {{Sort::Parameter, 1, 0}, "stride"}, {{Sort::Parameter, 0, 0}, "speed"},
            {{Sort::State, 1, 1}, "Add"},  {{Sort::State, 0, 2}, "Late"},       {{Sort::State, 0, 1}, "Early"},
            {{Sort::Input, 2, 4}, "mob"},  {{Sort::Member, 2, 2}, "prey"}};
        for (const auto& [symbol, name] : names)
            QCOMPARE(edits::rename(document, symbol, name), "");
        const Machine& outer = document.machines[0];
        QCOMPARE(outer.states[2].machine, "Tally");
        QCOMPARE(outer.states[2].arguments.value("stride"), Literal(QString("speed")));
        QCOMPARE(outer.transitions[1].unknownTarget, "Early/Add");
        QVERIFY(outer.transitions[1].when.contains("Late/Add"));
        QCOMPARE(document.machines[2].states[2].rule.each, (Each{"prey", "mob"}));
        for (const Machine& machine : std::as_const(document.machines))
            QVERIFY(engine::compile(document, machine).runs());
    }
};

SANDTABLE_TEST(ComposingTest)
#include "composing_test.moc"
