#include "support/test.h"
#include "trial.h"

using namespace sandtable;
using test::Trial;

/// No event goes missing without a line in the log.
class EventsTest : public QObject {
    Q_OBJECT

    static Document listener(const QString& states, const QString& sender = "[]") {
        return test::documentWith(
            R"('kinds': [{'name': 'K'}], 'machines': [
                {'name': 'M', 'interval': 1, 'events': [{'name': 'hit'}], 'states': [)" +
                states + R"(]},
                {'name': 'Sender', 'controls': 'unit', 'states': [{'name': 'S', 'enter': )" +
                sender + "}]}]",
            R"('pieces': [{'name': 'U', 'kind': 'K', 'at': [1, 1], 'machine': 'M', 'respawn': 0.2},
                          {'name': 'V', 'kind': 'K', 'at': [3, 1], 'machine': 'Sender'}])");
    }

    static constexpr const char* reacts = "{'name': 'A', 'transitions': [{'on': 'hit'}, {'on': 'noise'}]}";

    static QStringList aboutEvents(const Trial& trial) { return trial.log.filter("event"); }

private slots:
    void repeatsBetweenTwoThinksGiveOneLine() {
        Trial trial(listener(reacts));
        for (int hit = 0; hit < 3; ++hit) {
            trial.run(0.2);
            trial.send("U", "hit");
        }
        trial.run(1);
        trial.send("U", "hit");
        trial.run(2);
        QCOMPARE(aboutEvents(trial), {"U: The event “hit” came 3 times in one think, and counts once."});
    }

    void everyWayOfSendingCounts() {
        Trial told(
            listener(reacts, "['tell(unit(`U`), `hit`)', 'tell(unit(`U`), `hit`)', 'makeNoise(9)', 'makeNoise(9)']"));
        told.run(2);
        QCOMPARE(aboutEvents(told).filter("came 2 times").size(), 2);
        Trial own(listener("{'name': 'A', 'enter': ['send(`hit`)', 'send(`hit`)'], 'transitions': [{'on': 'hit'}]}"));
        own.run(2);
        QCOMPARE(aboutEvents(own), {"U: The event “hit” came 2 times in one think, and counts once."});
    }

    void anEventThatAnEarlierTransitionOvertakesIsUnused() {
        Trial trial(listener("{'name': 'A', 'transitions': [{'after': 1, 'to': 'B'}, {'on': 'hit'}]}, {'name': 'B'}"));
        trial.run(0.5);
        trial.send("U", "hit");
        trial.run(2);
        QCOMPARE(aboutEvents(trial), {"U: Nothing used the event “hit”."});
    }

    void aMachineThatHasEndedUsesNone() {
        Trial trial(listener("{'name': 'End', 'kind': 'final'}", "['tell(unit(`U`), `hit`)']"));
        trial.run(2);
        QCOMPARE(aboutEvents(trial), {"U: Nothing used the event “hit”."});
    }

    void keptArrivalsThatAreLostAreNamed() {
        Document document = listener("{'name': 'A', 'transitions': [{'on': 'hit', 'when': 'false'}]}");
        document.machines[0].events[0].keep = "2";
        document.scenarios[0].pieces[0].respawn = 0;
        Trial trial(document);
        const auto hit = [&](int times) {
            for (int sent = 0; sent < times; ++sent)
                trial.command({.kind = CommandKind::Send, .agent = trial.agent("U")});
            trial.run(1);
        };
        hit(17);
        hit(2);
        QCOMPARE(aboutEvents(trial), QStringList(3, "U: The event “hit” was dropped, as 16 were waiting already."));
        trial.log.clear();
        trial.run(3);
        QCOMPARE(aboutEvents(trial), QStringList(16, "U: Nothing used the event “hit”."));
        trial.log.clear();
        hit(2);
        trial.setHealth("U", 0);
        trial.run(5);
        QCOMPARE(aboutEvents(trial), QStringList(2, "U: Nothing used the event “hit”."));
    }

    void aRespawnedAgentHasNoneWaiting() {
        Trial trial(listener(reacts));
        trial.run(0.1);
        trial.send("U", "hit");
        trial.send("U", "hit");
        trial.setHealth("U", 0);
        trial.run(2);
        QCOMPARE(aboutEvents(trial), QStringList());
    }
};

SANDTABLE_TEST(EventsTest)
#include "events_test.moc"
