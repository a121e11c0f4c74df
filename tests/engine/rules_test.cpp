#include "rig.h"
#include "support/test.h"

using namespace sandtable;
using test::Rig;

/// The fine print of docs/how-machines-run.md.
class RulesTest : public QObject {
    Q_OBJECT

    static QString states(const QString& list) { return "\"states\": [" + list + ']'; }

private slots:
    void transitionsWithoutTriggersTakeOneThinkEach() {
        Rig rig(states(R"({"name": "A", "transitions": [{"to": "B"}]}, {"name": "B", "transitions": [{"to": "A"}]})"));
        QCOMPARE(rig.thinks({"", "", ""}), "> B | > A | > B");
    }

    void theShorterOfTwoTimersWinsWhateverTheirOrder() {
        Rig rig(states(
            R"({"name": "A", "transitions": [{"after": 5, "to": "B"}, {"after": 0.2, "to": "C"}]}, {"name": "B"}, {"name": "C"})"));
        QCOMPARE(rig.thinks({"", "", ""}), "> A | > A | > C");
    }

    void forStartsAgainWhenItsConditionFails() {
        Rig rig(states(R"({"name": "A", "transitions": [{"when": "a", "for": 0.2, "to": "B"}]}, {"name": "B"})"));
        QCOMPARE(rig.thinks({"a", "a", "", "a", "a", "a"}), "> A | > A | > A | > A | > A | > B");
    }

    void forIsSampledWhileAnOuterTransitionHolds() {
        Rig rig(R"("transitions": [{"when": "b", "to": "A"}, {"when": "a", "for": 0.2, "to": "B"}], )" +
                states(R"({"name": "A"}, {"name": "B"})"));
        QCOMPARE(rig.thinks({"a b", "a b", "a b", "a"}), "> A | > A | > A | > B");
    }

    void afterIsComputedOnceAndAfterEnter() {
        Rig rig(R"("variables": [{"name": "wait", "value": 9}], )" +
                states(R"j({"name": "A", "enter": ["wait = 0.2"], "do": ["wait = 9"],
                            "transitions": [{"after": "wait + random(0, 0)", "to": "B"}]}, {"name": "B"})j"));
        QCOMPARE(rig.thinks({"", "", ""}), "> A | > A | > B");
        QCOMPARE(rig.draws, 1);
    }

    void halfAMillisecondRoundsUp() {
        Rig rig(states(R"({"name": "A", "transitions": [{"after": 0.1005, "to": "B"}]},
                          {"name": "B", "transitions": [{"after": 0.1004, "to": "A"}]})"));
        QCOMPARE(rig.thinks({"", "", "", ""}), "> A | > A | > B | > A");
    }

    void leavingTheSourceDoesNotResetACooldown() {
        Rig rig(states(
            R"({"name": "A", "transitions": [{"cooldown": 0.3, "to": "B"}]}, {"name": "B", "transitions": [{"to": "A"}]})"));
        QCOMPARE(rig.thinks({"", "", "", ""}), "> B | > A | > A | > B");
    }

    void aReactionRepeatsAndTheWalkGoesOnWithoutSeeingItsEffects() {
        Rig rig(
            R"("variables": [{"name": "x", "value": 0}], )" +
            states(
                R"j({"name": "A", "transitions": [{"after": 0.1, "do": ["x = x + 1", "show(x)"]}, {"when": "x > 0", "to": "B"}]}, {"name": "B"})j"));
        QCOMPARE(rig.thinks({"", "", ""}), "> A | 1 > A | 2 > B");
    }

    void anyStateRestartsItsTargetOnlyIfToldTo() {
        const QString rest = states(R"j({"name": "A", "enter": ["say('in')"]})j");
        QCOMPARE(Rig(R"("transitions": [{"when": "a", "to": "A"}], )" + rest).thinks({"", "a"}), "in > A | > A");
        QCOMPARE(Rig(R"("transitions": [{"when": "a", "to": "A", "restart": true}], )" + rest).thinks({"", "a"}),
                 "in > A | in > A");
    }

    void anEventIsGoneAfterItsThink() {
        Rig rig(states(
            R"({"name": "A", "transitions": [{"on": "go", "to": "B"}]}, {"name": "B", "transitions": [{"on": "go", "to": "A"}]})"));
        QCOMPARE(rig.thinks({"!go", ""}), "> B | > B");
    }

    void ofSeveralEventsTheFirstInTheListWins() {
        Rig rig(states(R"({"name": "A", "transitions": [{"on": "y", "to": "B"}, {"on": "x", "to": "C"}]},
                          {"name": "B", "transitions": [{"on": "x", "to": "C"}]}, {"name": "C"})"));
        QCOMPARE(rig.thinks({"!x !y", ""}), "> B | > B");
    }

    void anEventAndItsValuesArriveInTheNextThink() {
        Rig rig(
            R"("events": [{"name": "hit", "parameters": [{"name": "much", "type": "number"}]}], )" +
            states(
                R"j({"name": "A", "do": ["send('hit', n)", "show(hit.much)"], "transitions": [{"on": "hit", "do": ["say('ouch')"]}]})j"));
        QCOMPARE(rig.thinks({"n=3", "n=4"}), "0 > A | ouch 3 > A");
    }

    void aParentsTransitionKeepsItsRegionsFromFiring() {
        Rig rig(states(R"j({"name": "P", "kind": "parallel", "transitions": [{"when": "a", "to": "Out"}], "states": [
            {"name": "R", "transitions": [{"when": "a", "do": ["say('inner')"]}]}]}, {"name": "Out"})j"));
        QCOMPARE(rig.think("a"), "> Out");
    }

    void aTransitionToItsOwnSourceLeavesTheChildrenFirst() {
        Rig rig(states(
            R"j({"name": "P", "exit": ["say('P')"], "transitions": [{"when": "a", "do": ["say('do')"], "to": "P"}],
                            "states": [{"name": "C", "exit": ["say('C')"]}]})j"));
        QCOMPARE(rig.think("a"), "C P do > C");
    }

    void aSourceThatWasLeftAndEnteredAgainDoesNotFire() {
        Rig rig(states(R"j({"name": "P", "kind": "parallel", "exit": ["say('out')"], "states": [
            {"name": "L", "transitions": [{"when": "a", "to": "R"}]},
            {"name": "R", "transitions": [{"when": "a", "do": ["say('late')"]}]}]})j"));
        QCOMPARE(rig.think("a"), "out > L R");
    }

    void aStateIsActiveThroughItsEnterAndExitOnly() {
        Rig rig(states(R"j({"name": "A", "enter": ["show(choose(inState('A'), 1, 0))"], "exit": ["show(timeInState)"],
            "transitions": [{"after": 0.1, "do": ["show(timeInState)", "show(choose(inState('A'), 1, 0))"], "to": "B"}]}, {"name": "B"})j"));
        QCOMPARE(rig.thinks({"", ""}), "1 > A | 0.1 0 0 > B");
    }

    void aHistoryRestoresNothingAfterLeavingThroughAChoice() {
        Rig rig(states(R"({"name": "P", "transitions": [{"when": "c", "to": "Out"}], "states": [
            {"name": "A", "transitions": [{"when": "a", "to": "B"}]}, {"name": "B", "transitions": [{"when": "b", "to": "Which"}]},
            {"name": "Which", "kind": "choice", "transitions": [{"to": "Out"}]}, {"name": "H", "kind": "history"}]},
            {"name": "Out", "transitions": [{"to": "H"}]})"));
        QCOMPARE(rig.thinks({"a", "c", "", "b", ""}), "> B | > Out | > B | > Out | > A");
    }

    void aDeepHistoryLetsAPriorityStatePickAfresh() {
        Rig rig(states(R"({"name": "P", "transitions": [{"when": "c", "to": "Out"}], "states": [
            {"name": "Q", "kind": "priority", "states": [{"name": "A", "when": "a"}, {"name": "B"}]}, {"name": "H", "kind": "deepHistory"}]},
            {"name": "Out", "transitions": [{"to": "H"}]})"));
        QCOMPARE(rig.thinks({"a", "a c", ""}), "> A | > Out | > B");
    }

    void nothingRunsAfterAFinalStateAtTheTop() {
        Rig rig(
            R"j("transitions": [{"do": ["say('any')"]}], )j" +
            states(
                R"j({"name": "A", "transitions": [{"to": "End"}]}, {"name": "End", "kind": "final", "do": ["say('end')"]})j"));
        QCOMPARE(rig.thinks({"", ""}), "any > End | > End");
    }

    void aRuleActsAtOnceButStatesInsideItWait() {
        Rig rig(states(
            R"j({"name": "A", "transitions": [{"to": "P"}]}, {"name": "P", "kind": "priority", "do": ["say('P')"], "states": [
            {"name": "R", "do": ["say('R')"], "states": [{"name": "In", "do": ["say('In')"]}]}]})j"));
        QCOMPARE(rig.thinks({"", ""}), "R > In | P R In > In");
    }

    void aRuleThatHasReachedItsFinalStateIsEnteredAfresh() {
        Rig rig(states(
            R"j({"name": "P", "kind": "priority", "states": [{"name": "R", "busy": "true", "enter": ["say('in')"], "states": [
            {"name": "Work", "transitions": [{"to": "Done"}]}, {"name": "Done", "kind": "final"}]}]})j"));
        QCOMPARE(rig.thinks({"", ""}), "in > Done | in > Work");
    }

    void aScoreDrawsOnceEvenIfItIsPickedTwice() {
        Rig rig(states(R"j({"name": "P", "kind": "priority", "states": [{"name": "R", "score": "random(0, 1)",
            "states": [{"name": "In", "transitions": [{"when": "a", "to": "P"}]}]}]})j"));
        rig.think();
        const int before = rig.draws;
        rig.think("a");
        QCOMPARE(rig.draws, before + 1);
    }

    void anInputIsAskedOnceInAThink() {
        Rig rig(states(R"j({"name": "A", "do": ["show(n + n)"], "transitions": [{"when": "n > 5", "to": "A"}]})j"));
        rig.thinks({"", ""});
        QCOMPARE(rig.asks, 2);
    }

    void structureErrors_data() {
        QTest::addColumn<QString>("list");
        QTest::newRow("lead back to itself")
            << R"({"name": "P", "states": [{"name": "C", "kind": "choice", "transitions": [{"to": "P"}]}]})";
        QTest::newRow("otherwise")
            << R"({"name": "C", "kind": "choice", "transitions": [{"when": "a", "to": "A"}]}, {"name": "A"})";
        QTest::newRow("only “when” and “do”")
            << R"({"name": "C", "kind": "choice", "transitions": [{"after": 1, "to": "A"}]}, {"name": "A"})";
        QTest::newRow("needs a condition") << R"({"name": "A", "transitions": [{"for": 1, "to": "A"}]})";
        QTest::newRow("fallback") << R"({"name": "P", "kind": "priority", "states": [{"name": "R", "when": "a"}]})";
        QTest::newRow("is a rule")
            << R"({"name": "P", "kind": "priority", "transitions": [{"to": "R"}], "states": [{"name": "R"}]})";
        QTest::newRow("rule or a region")
            << R"({"name": "P", "kind": "parallel", "states": [{"name": "F", "kind": "final"}]})";
        QTest::newRow("not a history")
            << R"({"name": "P", "initial": "H", "states": [{"name": "A"}, {"name": "H", "kind": "history"}]})";
    }
    void structureErrors() {
        QFETCH(QString, list);
        const QString error = test::errorOf(states(list));
        QVERIFY2(error.startsWith("structure") && error.contains(QTest::currentDataTag()), qPrintable(error));
    }
};

SANDTABLE_TEST(RulesTest)
#include "rules_test.moc"
