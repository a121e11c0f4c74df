#include "rig.h"
#include "support/test.h"

using namespace sandtable;
using namespace sandtable::test;

class ScxmlRulesTest : public QObject {
    Q_OBJECT

    /// Single quotes stand for JSON's, and backticks for those around a text.
    static QString scxml(QString keys) { return R"("rules": "scxml", )" + keys.replace('\'', '"').replace('`', "'"); }

private slots:
    void theInnermostTransitionWins() {
        Rig rig(scxml("'states': [{'name': 'P', 'transitions': [{'on': 'e', 'to': 'Out'}], 'states': ["
                      "{'name': 'A', 'transitions': [{'on': 'e', 'to': 'B'}]}, {'name': 'B'}]}, {'name': 'Out'}]"));
        QCOMPARE(rig.thinks({"!e", "!e"}), "> B | > Out");
    }

    void eventsAreTakenOneAtATimeInOrder() {
        const QString keys =
            scxml("'states': [{'name': 'A', 'transitions': [{'on': 'x', 'do': ['send(`own`)'], 'to': 'B'}]}, "
                  "{'name': 'B', 'transitions': [{'on': 'y', 'to': 'Late'}, {'on': 'own', 'to': 'C'}]}, "
                  "{'name': 'C', 'transitions': [{'on': 'y', 'do': ['say(`y`)']}]}, {'name': 'Late'}]");
        QCOMPARE(Rig(keys).think("!x !y !y"), "y y > C");
        QCOMPARE(Rig(keys).think("!y !x"), "> C");
    }

    void prefixesEndAtDots() {
        Rig rig(scxml("'states': [{'name': 'A', 'transitions': [{'on': 'hit.* ouch', 'do': ['say(`hit`)']}, "
                      "{'on': 'hit.head', 'do': ['say(`never`)']}, {'on': '*', 'do': ['say(`any`)']}]}]"));
        QCOMPARE(rig.think("!hit !hit.head.left !hitch !ouch.x"), "hit hit any hit > A");
    }

    void regionsLeaveTogetherThenActThenEnter() {
        const auto region = [](const QString& n) {
            return QString(
                       "{'name': 'R%1', 'states': [{'name': 'A%1', 'exit': ['say(`x%1`)'], 'transitions': [{'on': 'e', "
                       "'do': ['say(`t%1`)'], 'to': 'B%1'}]}, {'name': 'B%1', 'enter': ['say(`n%1`)']}]}")
                .arg(n);
        };
        Rig rig(scxml("'states': [{'name': 'P', 'kind': 'parallel', 'states': [" + region("1") + ", " + region("2") +
                      "]}]"));
        QCOMPARE(rig.think("!e"), "x2 x1 t1 t2 n1 n2 > B1 B2");
    }

    void severalTargetsAndDeepStarts() {
        const QString states =
            "'states': [{'name': 'Idle', 'transitions': [{'on': 'e', 'to': 'B2', 'alsoTo': ['%1']}]}, "
            "{'name': 'P', 'kind': 'parallel', 'states': [{'name': 'R1', 'states': [{'name': 'A1'}, {'name': 'B1'}]}, "
            "{'name': 'R2', 'states': [{'name': 'A2'}, {'name': 'B2'}]}, {'name': 'R3'}]}]";
        QCOMPARE(Rig(scxml(states.arg("B1"))).think("!e"), "> B1 B2 R3");
        QCOMPARE(Rig(scxml("'initial': 'B1', 'alsoInitial': ['B2'], " + states.arg("B1"))).think(), "> B1 B2 R3");
        QVERIFY(errorOf(scxml(states.arg("A2"))).contains("“A2” and “B2” can be entered together only"));
        QVERIFY(errorOf(scxml(states.arg("R2"))).contains("can be entered together only"));
        QVERIFY(errorOf(scxml(states.arg("Nowhere"))).startsWith("unknown-name"));
        QVERIFY(errorOf(states.arg("B1").replace('\'', '"')).contains("Only “scxml” rules lead to several"));
    }

    void restartMakesATransitionExternal() {
        Rig rig(scxml("'states': [{'name': 'P', 'exit': ['say(`P`)'], 'transitions': [{'on': 'in', 'to': 'A'}, "
                      "{'on': 'ex', 'to': 'A', 'restart': true}], 'states': [{'name': 'A', 'exit': ['say(`A`)']}]}]"));
        QCOMPARE(rig.thinks({"!in", "!ex"}), "A > A | A P > A");
    }

    void doneEventsMatchPrefixes() {
        Rig rig(scxml("'states': [{'name': 'Big job', 'transitions': [{'on': 'done.state', 'to': 'End'}], 'states': ["
                      "{'name': 'A', 'transitions': [{'when': 'a', 'to': 'F'}]}, {'name': 'F', 'kind': 'final'}]}, "
                      "{'name': 'End', 'kind': 'final', 'exit': ['say(`bye`)']}]"));
        QCOMPARE(rig.thinks({"", "a", "a"}), "> A | bye > End | > End");
    }

    void delaysDoNotDriftAndCanBeCancelled() {
        Rig rig(
            scxml("'states': [{'name': 'A', 'enter': ['send(`tick`) after 0.04'], 'transitions': ["
                  "{'on': 'tick', 'do': ['say(`t`)'], 'to': 'A'}, {'on': 'stop', 'do': ['cancel send(`tick`)']}]}]"));
        QCOMPARE(rig.thinks({"", "", "", "!stop", ""}), "> A | t t > A | t t t > A | t t > A | > A");
        QVERIFY(errorOf(R"("states": [{"name": "A", "enter": ["send('e') after 1"]}])")
                    .contains("Only “scxml” rules delay"));
    }

    void eachQueuedEventKeepsItsValues() {
        Rig rig(scxml(
            "'events': [{'name': 'e', 'parameters': [{'name': 'v', 'type': 'number'}]}], 'states': [{'name': 'A', "
            "'enter': ['send(`e`, 4) after 0.1', 'send(`e`, 3) after 0', 'send(`e`, 1)', 'send(`e`, 2)'], "
            "'transitions': [{'on': 'e', 'do': ['show(e.v)']}]}]"));
        QCOMPARE(rig.thinks({"", ""}), "1 2 3 > A | 4 > A");
    }

    void timersChoicesAndDoWorkToo() {
        Rig rig(scxml(
            "'states': [{'name': 'A', 'do': ['say(`do`)'], 'transitions': [{'after': 0.2, 'to': 'C'}]}, "
            "{'name': 'C', 'kind': 'choice', 'transitions': [{'when': 'a', 'to': 'A'}, {'to': 'B'}]}, {'name': 'B'}]"));
        QCOMPARE(rig.thinks({"", "", ""}), "do > A | do > A | > B");
    }

    void aRunawayStops_data() {
        QTest::addColumn<QString>("state");
        QTest::addColumn<QString>("outcome");
        QTest::newRow("no event") << "'transitions': [{'to': 'A'}]" << "endless";
        QTest::newRow("internal") << "'enter': ['send(`e`)'], 'transitions': [{'on': 'e', 'to': 'A'}]" << "endless";
        QTest::newRow("external") << "'enter': ['send(`e`) after 0'], 'transitions': [{'on': 'e', 'to': 'A'}]"
                                  << "endless";
        QTest::newRow("queue") << "'enter': ['send(`e`) after 9'], 'transitions': [{'to': 'A'}]" << "full";
    }

    void aRunawayStops() {
        QFETCH(QString, state);
        QFETCH(QString, outcome);
        QCOMPARE(Rig(scxml("'states': [{'name': 'A', " + state + "}]")).thinks({"", ""}), outcome + " > A | > A");
    }

    void aHistoryToStartInNeedsADefault() {
        const QString keys = "'states': [{'name': 'P', 'initial': 'H', 'states': [{'name': 'A'}, {'name': 'B'}, "
                             "{'name': 'H', 'kind': 'history'%1}]}]";
        QCOMPARE(Rig(scxml(keys.arg(", 'initial': 'B'"))).think(), "> B");
        QVERIFY(errorOf(scxml(keys.arg(""))).contains("cannot start in the history"));
    }
};

SANDTABLE_TEST(ScxmlRulesTest)
#include "scxml_rules_test.moc"
