#include "rig.h"
#include "support/test.h"

using namespace sandtable;
using test::Rig;

class OutcomesTest : public QObject {
    Q_OBJECT

    /// The state S, which says "won" or "lost" in each think in which it has that outcome, and starts afresh on `c`.
    static QString telling(const QString& keys) {
        return R"j("states": [{"name": "S", "transitions": [{"when": "succeeded", "do": ["say('won')"]},
            {"when": "failed", "do": ["say('lost')"]}, {"when": "c", "to": "S"}], )j" +
               keys + "}]";
    }

private slots:
    void aStatesOwnKeysDecide_data() {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QStringList>("rows");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const QString& keys, const QStringList& rows, const QString& expected) {
            QTest::newRow(name) << keys << rows << expected;
        };
        row("until stands until it is left", R"("until": "a")", {"", "a", "", "c", ""},
            "> S | won > S | won > S | won > S | > S");
        row("an initial state in the first think", R"("failsIf": "a")", {"a"}, "lost > S");
        row("a success stands against failsIf", R"("until": "a", "failsIf": "b")", {"a", "b"}, "won > S | won > S");
        row("lasts", R"("lasts": 0.2)", {"", "", ""}, "> S | > S | won > S");
        row("timeout", R"("timeout": 0.15)", {"", "", ""}, "> S | > S | lost > S");
        row("lasts is computed once", R"("lasts": "n")", {"n=0.2", "n=0", "n=9"}, "> S | > S | won > S");
        row("timeout is computed once", R"("timeout": "n")", {"n=0.2", "n=0", "n=9"}, "> S | > S | lost > S");
        row("failsIf before the task", R"j("task": "work()", "failsIf": "a")j", {"a workStatus=succeeded"},
            "work lost > S");
        row("the task before until", R"j("task": "work()", "until": "a")j", {"a workStatus=failed"}, "work lost > S");
        row("the task before timeout", R"j("task": "work()", "timeout": 0)j", {"workStatus=succeeded"}, "work won > S");
        row("until before timeout", R"("until": "a", "timeout": 0)", {"a"}, "won > S");
        row("lasts before timeout", R"("lasts": 0.1, "timeout": 0.1)", {"", ""}, "> S | won > S");
        row("do stops", R"j("until": "a", "do": ["say('do')"])j", {"", "a", ""}, "do > S | won > S | won > S");
        row("do goes on with children", R"j("until": "a", "do": ["say('do')"], "states": [{"name": "T"}])j", {"a"},
            "won do > T");
    }

    void aStatesOwnKeysDecide() {
        QFETCH(QString, keys);
        QFETCH(QStringList, rows);
        QFETCH(QString, expected);
        QCOMPARE(Rig(telling(keys)).thinks(rows), expected);
    }

    void aStateEnteredInThisThinkHasNoOutcome() {
        Rig rig(R"j("states": [{"name": "P", "kind": "priority", "states": [
            {"name": "R", "until": "a", "enter": ["say('in')"], "do": ["say('do')"]}]}])j");
        QCOMPARE(rig.thinks({"", "a"}), "in do > R | in do > R");
    }

    void enteringHasAnOrder() {
        // The draws are 0.25, 0.5, 0.75, 0, 0.25 and 0.5.
        const QString keys = R"j("states": [{"name": "S", "enter": ["show(random(0, 1))"], "task": "show(random(0, 1))",
            "lasts": "random(0, 1)", "timeout": "random(5, 9)", "states": [{"name": "T", "enter": ["say('inside')"]}],
            "transitions": [{"after": "random(0, 1)", "every": "random(0, 1)", "do": ["say('due')"]},
                            {"when": "succeeded", "do": ["say('won')"]}]}])j";
        QCOMPARE(Rig(keys).thinks({"", "@0.3", "@0.5", "@0.749", "@0.75"}),
                 "0.25 0.5 inside > T | > T | due > T | > T | won > T");
    }

    void outcomesAreKnownBeforeForIsSampled() {
        Rig rig(
            R"("states": [{"name": "S", "until": "a", "transitions": [{"when": "succeeded", "for": 0.1, "to": "T"}]}, {"name": "T"}])");
        QCOMPARE(rig.thinks({"a", ""}), "> S | > T");
    }

    void anOrdinaryStateEndsAsItsFinalSays() {
        const QString keys = telling(R"("states": [
            {"name": "Try", "transitions": [{"when": "a", "to": "Good"}, {"when": "b", "to": "Bad"}], "failsIf": "true"},
            {"name": "Good", "kind": "final"}, {"name": "Bad", "kind": "final", "failure": true}])");
        QCOMPARE(Rig(keys).thinks({"", "a", ""}), "> Try | > Good | won > Good");
        QCOMPARE(Rig(keys).thinks({"b", ""}), "> Bad | lost > Bad");
    }

    void aFailureSendsDoneAllTheSame() {
        Rig rig(R"("states": [{"name": "S", "transitions": [{"on": "done.state.S", "to": "T"}],
            "states": [{"name": "Bad", "kind": "final", "failure": true}]}, {"name": "T"}])");
        QCOMPARE(rig.think(), "> T");
    }

    void childrenAreReadAfreshAndBeforeOwnKeys() {
        const QString keys =
            R"j("states": [{"name": "S", "failsIf": "a", "transitions": [{"when": "succeeded", "do": ["say('won')"]},
            {"when": "failed", "do": ["say('lost')"]}, {"when": "b", "to": "Try"}],
            "states": [{"name": "Try", "transitions": [{"when": "c", "to": "Good"}]}, {"name": "Good", "kind": "final"}]}])j";
        QCOMPARE(Rig(keys).thinks({"c", "a", "b", "", "a c", ""}),
                 "> Good | won > Good | won > Try | > Try | lost > Good | lost > Good");
    }

    void aParallelStateFailsWithAnyRegionAndSucceedsWithAll() {
        const QString keys = telling(
            R"("kind": "parallel", "states": [{"name": "A", "until": "a"}, {"name": "B", "until": "b", "failsIf": "n > 0"}])");
        QCOMPARE(Rig(keys).thinks({"a", "b"}), "> A B | won > A B");
        QCOMPARE(Rig(keys).thinks({"n=1"}), "lost > A B");
    }

    void aPriorityStateHasNoOutcomeOfItsRules() {
        Rig rig(telling(
            R"("kind": "priority", "until": "n > 0", "states": [{"name": "R", "until": "a", "failsIf": "b"}])"));
        QCOMPARE(rig.thinks({"a", "b", "n=1"}), "> R | > R | won > R");
    }

    void aRuleWithAnOutcomeIsSpent() {
        const QString keys = R"j("states": [{"name": "P", "kind": "priority", "states": [
            {"name": "R", "task": "work()", "busy": "true" %1}, {"name": "Idle"}]}])j";
        const QStringList rows{"", "workStatus=failed", ""};
        QCOMPARE(Rig(keys.arg("")).thinks(rows), "work > R | work > R | > R");
        QCOMPARE(Rig(keys.arg(R"(, "cooldown": 0.2)")).thinks(rows), "work > R | > Idle | work > R");
    }

    void aTaskIsCancelledJustBeforeExitUnlessSeenToEnd() {
        const QString keys = R"j("states": [{"name": "S", "task": "work()", "failsIf": "b", "exit": ["say('exit')"],
            "transitions": [{"when": "a", "to": "T"}], "states": [{"name": "In", "exit": ["say('inner')"]}]}, {"name": "T"}])j";
        QCOMPARE(Rig(keys).think("a"), "work inner workCancel exit > T");
        QCOMPARE(Rig(keys).think("a workStatus=succeeded"), "work inner exit > T");
        QCOMPARE(Rig(keys).thinks({"workStatus=failed", "a"}), "work > In | inner exit > T");
        QCOMPARE(Rig(keys).think("a b workStatus=succeeded"), "work inner workCancel exit > T");
        QCOMPARE(Rig(telling(R"j("task": "work()", "until": "a")j")).thinks({"a", "c workStatus=succeeded"}),
                 "work won > S | won workCancel work > S");
    }

    void laterRegionsAndChildrenAreJudgedFirst() {
        // Of the draws 0.25, 0.5 and 0.75, each state needs its own.
        Rig rig(telling(R"j("kind": "parallel", "until": "random(0, 1) == 0.75", "states": [
            {"name": "A", "failsIf": "random(0, 1) != 0.5"}, {"name": "B", "failsIf": "random(0, 1) != 0.25"}])j"));
        QCOMPARE(rig.think(), "won > A B");
    }

    void aStatusIsAskedOnceAndOnlyWhenNeeded() {
        Rig both(
            R"j("states": [{"name": "P", "kind": "parallel", "states": [{"name": "A", "task": "work()"}, {"name": "B", "task": "work()"}]}])j");
        both.thinks({"", "workStatus=failed", ""});
        QCOMPARE(both.asks, 2);
        Rig failing(R"j("states": [{"name": "A", "task": "work()", "failsIf": "time == 0"}])j");
        failing.thinks({"", ""});
        QCOMPARE(failing.asks, 0);
    }

    void anOrderIsATaskToo() {
        Rig rig(
            R"j("controls": "unit", "states": [{"name": "S", "task": "moveTo(home)", "transitions": [{"when": "failed or a", "to": "S"}]}])j");
        QCOMPARE(rig.thinks({"a", "moveToStatus=failed"}), "moveToCancel > S | > S");
    }

    void mistakes_data() {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("error");
        const auto state = [](const QString& keys, const QString& error) {
            QTest::newRow(qPrintable(keys)) << R"("states": [{"name": "T"}, {"name": "S", )" + keys + "}]" << error;
        };
        for (const QString kind : {R"("kind": "final", )", R"("kind": "choice", "transitions": [{"to": "T"}], )"})
            for (const char* key :
                 {R"j("task": "work()")j", R"("failsIf": "a")", R"("until": "a")", R"("lasts": 1)", R"("timeout": 1)"})
                state(kind + key, "structure: A choice, a final state or a history has no");
        state(R"("states": [{"name": "U"}, {"name": "H", "kind": "history", "lasts": 1}])",
              "structure: A choice, a final state or a history has no");
        state(R"("failure": true)", "structure: Only a final state");
        state(R"j("task": "send('e')")j", "type: A task is one call");
        state(R"("task": "a")", "type");
        state(R"("until": "n")", "type");
        state(R"("failsIf": "n")", "type");
        state(R"("lasts": "a")", "type");
        state(R"("timeout": "a")", "type");
        for (const char* place :
             {R"("until": "failed")", R"j("do": ["show(choose(succeeded, 1, 0))"])j",
              R"j("transitions": [{"when": "a", "do": ["show(choose(failed, 1, 0))"]}])j",
              R"j("transitions": [{"after": "choose(failed, 1, 0)", "to": "T"}])j",
              R"("kind": "priority", "states": [{"name": "R", "when": "failed"}, {"name": "Idle"}])"})
            state(place, "can stand only in the condition of a transition");
        QTest::newRow("from any state")
            << R"("transitions": [{"when": "failed", "to": "S"}], "states": [{"name": "S"}])"
            << "can stand only in the condition of a transition";
        for (const char* declared :
             {R"("inputs": [{"name": "workStatus", "type": "bool"}])", R"("actions": [{"name": "workCancel"}])",
              R"("variables": [{"name": "workCancel", "value": 0}])",
              R"("functions": [{"name": "workStatus", "value": "1"}])"})
            QTest::newRow(declared) << declared + QString(R"j(, "states": [{"name": "S", "task": "work()"}])j")
                                    << "structure: The task work gives the host a method";
        QTest::newRow("scxml") << R"("rules": "scxml", "states": [{"name": "S", "lasts": 1}])"
                               << "need the “game” rules";
    }

    void mistakes() {
        QFETCH(QString, keys);
        QFETCH(QString, error);
        QVERIFY2(test::errorOf(keys).contains(error), qPrintable(test::errorOf(keys)));
    }

    void aDocumentsOwnNamesHideTheNewWords() {
        Rig rig(R"j("enums": [{"name": "spots", "values": ["nowhere", "ring"]}],
            "inputs": [{"name": "failed", "type": "bool"}, {"name": "dt", "type": "number"}, {"name": "workStatus", "type": "bool"}],
            "variables": [{"name": "cover", "type": "spots", "value": "ring"}], "actions": [{"name": "offset"}],
            "states": [{"name": "S", "do": ["show(choose(failed and cover == ring, dt, -1))", "cover = nowhere", "offset()", "work()"]}])j");
        QCOMPARE(rig.thinks({"failed dt=7", "failed dt=7"}), "7 offset work > S | -1 offset work > S");
    }

    void aKindMayBeNamedLikeANewWord() {
        for (const QString name : {"failed", "cover", "dt", "nobody", "nowhere", "ring"}) {
            Document document{
                {Rig::machine(QString(R"j("controls": "unit", "variables": [{"name": "prey", "type": "Kind"}],
                "states": [{"name": "S", "do": ["show(choose(prey == %1, 1, 0) + choose(%1 == prey, 2, 0))", "prey = %1"]}])j")
                                  .arg(name))}};
            document.kinds = {{.name = "other"}, {.name = name}};
            QCOMPARE(test::errorOf(document), "");
            QCOMPARE(Rig(document).thinks({"", ""}), "0 > S | 3 > S");
        }
    }
};

SANDTABLE_TEST(OutcomesTest)
#include "outcomes_test.moc"
