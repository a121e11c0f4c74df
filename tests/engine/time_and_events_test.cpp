#include "rig.h"
#include "support/test.h"

using namespace sandtable;
using test::Rig;

class TimeAndEventsTest : public QObject {
    Q_OBJECT

    static QString ticking(const QString& keys) {
        return R"j("states": [{"name": "S", "transitions": [{"on": "again", "to": "S"}, {"do": ["say('tick')"], )j" +
               keys + "}]}]";
    }

    /// While `a` holds, it shows the value of each hit that it uses.
    static QString hits(const QString& keep, const QString& stateKeys = {}) {
        return R"j("events": [{"name": "hit", "parameters": [{"name": "power", "type": "number"}], "keep": )j" + keep +
               R"j(}], "states": [{"name": "S", )j" + stateKeys +
               R"j("transitions": [{"on": "hit", "when": "a", "do": ["show(hit.power)"]}]}])j";
    }

private slots:
    void dtIsTheTimeSinceThePreviousThink() {
        Rig rig(R"j("states": [{"name": "S", "enter": ["show(dt)"], "do": ["show(dt)"]}])j");
        QCOMPARE(rig.thinks({"@3", "", "@3.35", "@3.35"}), "0 0 > S | 0.1 > S | 0.25 > S | 0 > S");
    }

    void everyHoldsAtEachMultipleWithoutDrifting() {
        QCOMPARE(Rig(ticking(R"("every": 0.25)")).thinks({"", "@0.2", "@0.3", "@0.4", "@0.5", "@0.5"}),
                 "> S | > S | tick > S | > S | tick > S | > S");
    }

    void severalMultiplesCountOnce() {
        QCOMPARE(Rig(ticking(R"("every": 0.25)")).thinks({"", "@1.1", "@1.2", "@1.25"}),
                 "> S | tick > S | > S | tick > S");
    }

    void aMultipleIsGoneWhetherOrNotItFires() {
        QCOMPARE(Rig(ticking(R"("every": 0.2, "when": "a")")).thinks({"", "", "", "a", "a"}),
                 "> S | > S | > S | > S | tick > S");
    }

    void everyIsComputedOnEntryAndCountsFromThere() {
        QCOMPARE(Rig(ticking(R"("every": "n")")).thinks({"n=9", "!again n=0.2", "n=0.1", "n=9", ""}),
                 "> S | > S | > S | tick > S | > S");
    }

    void everyIsAtLeastAMillisecond() {
        for (const char* keys : {R"("every": 0)", R"("every": "n - 5")"})
            QCOMPARE(Rig(ticking(keys)).thinks({"", "@0.001", "@0.001"}), "> S | tick > S | > S");
    }

    void eachArrivalWaitsWithItsOwnValues() {
        Rig rig(hits("9"));
        QCOMPARE(rig.thinks({"!hit:1 !hit:2", "a !hit:3", "a", "a", "a"}), "> S | 1 > S | 2 > S | 3 > S | > S");
        QCOMPARE(rig.lostEvents, QStringList());
    }

    void anArrivalIsDroppedOnceItJoinedMoreThanKeepAgo() {
        QCOMPARE(Rig(hits("0.2")).thinks({"", "@5 !hit:1", "@5.2 a"}), "> S | > S | 1 > S");
        Rig rig(hits("0.2"));
        QCOMPARE(rig.thinks({"!hit:1 !hit:2", "!hit:3", "@0.201 a"}), "> S | > S | 3 > S");
        QCOMPARE(rig.lostEvents, QStringList(2, "unused hit"));
    }

    void theMachinesOwnSendsJoinFirst() {
        Rig rig(hits("9", R"j("enter": ["send('hit', 1)", "send('hit', 2)"], )j"));
        rig.post("hit:3");
        QCOMPARE(rig.thinks({"a !hit:4", "a", "a", "a"}), "1 > S | 2 > S | 3 > S | 4 > S");
    }

    void pastSixteenANewOneIsDropped() {
        Rig rig(hits("9", R"j("enter": ["send('hit', 0)"], )j"));
        for (int power = 1; power <= 16; ++power)
            QVERIFY(rig.post("hit:" + QString::number(power)));
        rig.thinks({"", "!hit:17"});
        QCOMPARE(rig.lostEvents, QStringList(2, "no room for hit"));
        for (int power = 0; power <= 15; ++power)
            QCOMPARE(rig.think("a"), QString("%1 > S").arg(power));
        QCOMPARE(rig.think("a"), "> S");
    }

    void oldOnesMakeRoomFirst() {
        Rig rig(hits("0.05"));
        QCOMPARE(rig.thinks({QString("!hit:1 ").repeated(16), "a !hit:2"}), "> S | 2 > S");
        QCOMPARE(rig.lostEvents, QStringList(16, "unused hit"));
    }

    void keepAsksForAnInputOnceHoweverManyExpire() {
        Rig rig(R"("events": [{"name": "jump", "keep": "n"}], "states": [{"name": "S"}])");
        rig.thinks({"!jump !jump !jump", "n=0.05"});
        QCOMPARE(rig.lostEvents.size(), 3);
        QCOMPARE(rig.asks, 1);
    }

    void oneLeavesAfterAThinkHoweverManyTransitionsUseIt() {
        Rig rig(R"j("events": [{"name": "jump", "keep": 9}], "states": [{"name": "S", "transitions": [
            {"on": "jump", "do": ["say('one')"]}, {"on": "jump", "do": ["say('two')"]}]}])j");
        QCOMPARE(rig.thinks({"!jump !jump", "", ""}), "one two > S | one two > S | > S");
    }

    void aTransitionThatHoldsUsesItUp() {
        Rig rig(R"("events": [{"name": "alarm", "keep": 9}], "transitions": [{"on": "alarm", "to": "Alert"}],
            "states": [{"name": "Alert", "transitions": [{"when": "a", "to": "Calm"}]}, {"name": "Calm"}])");
        QCOMPARE(rig.thinks({"!alarm", "a", ""}), "> Alert | > Calm | > Calm");
    }

    void anAlarmOutlastsATimerInTheSameThink() {
        const QString keys =
            R"("events": [{"name": "alarm" %1}], "states": [{"name": "A", "transitions": [{"after": 0, "to": "B"}, {"on": "alarm", "to": "C"}]},
            {"name": "B", "transitions": [{"on": "alarm", "to": "C"}]}, {"name": "C"}])";
        QCOMPARE(Rig(keys.arg(R"(, "keep": 0.1)")).thinks({"!alarm", ""}), "> B | > C");
        Rig without(keys.arg(""));
        QCOMPARE(without.thinks({"!alarm", ""}), "> B | > B");
        QCOMPARE(without.lostEvents, QStringList{"unused alarm"});
    }

    void onlySendsWithoutKeepAreMerged() {
        Rig rig(R"j("events": [{"name": "kept", "keep": 9}], "states": [{"name": "S",
            "enter": ["send('kept')", "send('kept')", "send('plain')", "send('plain')"], "transitions": [{"on": "plain", "do": ["say('once')"]}]}])j");
        QCOMPARE(rig.thinks({"", ""}), "once > S | > S");
        QCOMPARE(rig.lostEvents, QStringList{"merged plain"});
    }

    void anInnerMachineKeepsItsEvents() {
        Rig rig(R"("states": [{"name": "In", "machine": "Inner"}])", {Rig::machine(hits("9"), "Inner")});
        QCOMPARE(rig.thinks({"!hit:1 !hit:2", "a", "a"}), "> In/S | 1 > In/S | 2 > In/S");
    }

    void anInnerMachinesKeepMayBeItsParameter() {
        const Machine inner =
            Rig::machine(R"("parameters": [{"name": "patience", "value": 9}], )" + hits(R"("patience")"), "Inner");
        Rig rig(R"("states": [{"name": "In", "machine": "Inner", "arguments": {"patience": 0.1}}])", {inner});
        QCOMPARE(rig.thinks({"!hit:1 !hit:2", "a", "a"}), "> In/S | 1 > In/S | > In/S");
    }

    void mistakes() {
        QVERIFY(test::errorOf(ticking(R"("every": "a")")).startsWith("type"));
        QVERIFY(test::errorOf(hits(R"("a")")).startsWith("type"));
        QVERIFY(
            test::errorOf(
                R"("states": [{"name": "S"}, {"name": "C", "kind": "choice", "transitions": [{"every": 1, "to": "S"}]}])")
                .startsWith("structure"));
        for (const QString& keys : {ticking(R"("every": 1)"), ticking(R"("when": "dt > 0")"), hits("1")})
            QVERIFY(test::errorOf(R"("rules": "scxml", )" + keys).contains("needs the “game” rules"));
    }
};

SANDTABLE_TEST(TimeAndEventsTest)
#include "time_and_events_test.moc"
