#include "rig.h"
#include "support/test.h"

using namespace sandtable;
using test::Rig;

class ClaimsTest : public QObject {
    Q_OBJECT

    /// It goes in on `a`, or else waits; and out on `b`.
    static QString room(const QString& keys, const QString& target = "Room") {
        return QString(R"j("parameters": [{"name": "seats", "value": 2}],
            "functions": [{"name": "guest", "each": {"name": "one", "in": "crowd"}},
                          {"name": "seat", "each": {"name": "one", "in": "posts"}}],
            "states": [{"name": "Out", "transitions": [{"when": "a", "to": "%1"}, {"when": "a", "do": ["say('wait')"]}]},
                       {"name": "Room", "transitions": [{"when": "b", "to": "Out"}], %2}])j")
            .arg(target, keys);
    }

    static QString attacking(const QString& keys) {
        return R"j("controls": "unit", "states": [{"name": "P", "kind": "priority", "states": [{"name": "Attack", )j" +
               keys + R"(}, {"name": "Idle"}]}])";
    }

private slots:
    void itIsTakenOnEntryAndGivenBackOnLeaving() {
        Rig rig(room(R"j("claim": "'door'", "enter": ["say('in')"], "exit": ["say('out')"])j"));
        QCOMPARE(rig.thinks({"a held:door=1", "a", "held:door=5", "b"}),
                 "wait > Out | +door in > Room | > Room | out -door > Out");
    }

    void fewerThanTheLimitMayHoldIt() {
        Rig rig(room(R"("claim": "'door'", "limit": "n")"));
        QCOMPARE(rig.thinks({"a n=0", "a n=3 held:door=3", "a n=3 held:door=2"}),
                 "wait > Out | wait > Out | +door > Room");
    }

    void theScopeSaysWhoCounts() {
        QCOMPARE(Rig(room(R"("claim": "'door'")")).think("a world:door=1"), "+door > Room");
        QCOMPARE(Rig(room(R"("claim": "'door'", "claimScope": "world")")).think("a world:door=1"), "wait > Out");
    }

    void aMissingValueIsNeverAvailable() {
        QCOMPARE(Rig(room(R"("claim": "guest")")).thinks({"a", "a crowd=4"}), "wait > Out | +unit4 > Room");
        QCOMPARE(Rig(room(R"("claim": "seat")")).thinks({"a", "a posts=4"}), "wait > Out | +(4,0) > Room");
        QCOMPARE(Rig(room(R"("claim": "''")")).think("a"), "+ > Room");
    }

    void positionsMatchByTheirCoordinates() {
        Rig rig(room(
            R"j("claim": "seat", "states": [{"name": "Stand", "transitions": [{"when": "c", "to": "Sit"}]}, {"name": "Sit", "claim": "offset(seat, 1, 0)"}])j"));
        QCOMPARE(rig.thinks({"a posts=4", "c posts=3 held:(4,0)=1", "b"}), "+(4,0) > Stand | > Sit | -(4,0) > Out");
    }

    void theValueIsComputedOnceWhenConsideredAndKept() {
        Rig rig(R"j("variables": [{"name": "wish", "value": "tea"}], "states": [
            {"name": "Out", "exit": ["wish = 'cake'"], "transitions": [{"when": "a", "to": "In"}]},
            {"name": "In", "claim": "wish", "transitions": [{"when": "b", "to": "Out"}]}])j");
        QCOMPARE(rig.thinks({"a held:cake=1", "b"}), "+tea > In | -tea > Out");
    }

    void anAgentCountsOnceAndHoldsItUntilTheLastStateIsLeft() {
        const QString region =
            R"({"name": "%1", "states": [{"name": "%1Out", "transitions": [{"when": "%2", "to": "%1In"}]},
            {"name": "%1In", "claim": "'door'", "transitions": [{"when": "not %2", "to": "%1Out"}]}]})";
        Rig rig(R"("states": [{"name": "Both", "kind": "parallel", "states": [)" + region.arg("A", "a") + ", " +
                region.arg("B", "b") + "]}]");
        QCOMPARE(rig.thinks({"a", "a b held:door=1", "b", "", "a b"}),
                 "+door > AIn BOut | > AIn BIn | > AOut BIn | -door > AOut BOut | +door > AIn BIn");
    }

    void theStatesAroundTheTargetMustBeAvailableToo() {
        Rig rig(
            room(R"("claim": "'door'", "states": [{"name": "Hall"}, {"name": "Desk", "claim": "'desk'"}])", "Desk"));
        QCOMPARE(rig.thinks({"a held:door=1", "a held:desk=1", "a", "b"}),
                 "wait > Out | wait > Out | +door +desk > Desk | -desk -door > Out");
    }

    void aChoiceSkipsABranchThatIsNotAvailable() {
        const QString keys = room(
            R"("states": [{"name": "Which", "kind": "choice", "transitions": [{"when": "true", "to": "Desk"}, {"to": "Hall"}]},
            {"name": "Hall"}, {"name": "Desk", "claim": "'desk'"}])");
        QCOMPARE(Rig(keys).think("a"), "+desk > Desk");
        QCOMPARE(Rig(keys).think("a held:desk=1"), "> Hall");
    }

    void aTransitionThatHoldsNeedsNoAvailableClaim() {
        Rig rig(R"j("transitions": [{"when": "a", "to": "In"}, {"when": "c", "to": "Out"}],
            "states": [{"name": "Out"}, {"name": "In", "claim": "choose(c, 'cake', 'tea')"}])j");
        QCOMPARE(rig.thinks({"a", "a c held:cake=1"}), "+tea > In | > In");
    }

    void aRuleThatIsNotAvailableIsNoCandidateButTheCurrentOneIs() {
        Rig rig(attacking(R"j("claim": "choose(c, 'cake', 'tea')", "when": "a")j"));
        QCOMPARE(rig.thinks({"a held:tea=1", "a", "a c held:tea=1 held:cake=1", ""}),
                 "> Idle | +tea > Attack | > Attack | -tea > Idle");
    }

    void aRuleClaimsForTheMemberThatWins() {
        Rig rig(attacking(
            R"j("each": {"name": "foe", "in": "crowd"}, "claim": "foe", "limit": 2, "score": "floor(health(foe) / 20)")j"));
        QCOMPARE(rig.thinks({"crowd=2951 held:unit9=2 held:unit5=1", "crowd=45", "crowd=1", "crowd=61"}),
                 "+unit5 > Attack | > Attack | > Attack | -unit5 +unit6 > Attack");
    }

    void loadingTakesClaimsAgainWhateverTheLimitHasBecome() {
        const QString keys = room(R"("claim": "'door'", "limit": "n")");
        Rig saved(keys);
        Rig loaded(keys);
        saved.think("a n=2 held:door=1");
        QCOMPARE(saved.carryOverTo(loaded, "n=1 held:door=1"), "+door > Room");
        QCOMPARE(loaded.think("b"), "-door > Out");
    }

    void aLimitThatAnEditLowersPutsOutThoseWhoFindNoRoom() {
        const QString keys = room(R"j("claim": "'door'", "limit": "max(seats, 1)")j");
        Rig before(keys);
        before.think("a held:door=1");
        const auto after = [&](const char* seats, const char* given) {
            Rig edited(QString(keys).replace(R"("value": 2)", seats));
            return before.carryOverTo(edited, given);
        };
        QCOMPARE(after(R"("value": 2)", "held:door=2"), "+door > Room");
        QCOMPARE(after(R"("value": 1)", ""), "+door > Room");
        QCOMPARE(after(R"("value": 1)", "held:door=1"), "> Out");
    }

    void aWayInThatCannotBeRefusedIsAnError_data() {
        QTest::addColumn<QString>("keys");
        const auto row = [](const char* way, const QString& keys, const QString& more = {}) {
            QTest::newRow(way) << room(
                keys +
                R"("states": [{"name": "Hall"}, {"name": "Desk", "claim": "'desk'", "states": [{"name": "Chair"}]})" +
                more + "]");
        };
        row("as the initial state", R"("initial": "Desk", )");
        row("as a region", R"("kind": "parallel", )");
        row("as a step", R"("kind": "sequence", )");
        row("when Room resumes", R"("resume": true, )");
        row("fallback", R"("kind": "priority", )");
        row("through the history H", "", R"(, {"name": "H", "kind": "history"})");
        row("last transition of the choice C", "",
            R"(, {"name": "C", "kind": "choice", "transitions": [{"to": "Desk"}]})");
        row("last transition of the choice D", "",
            R"(, {"name": "D", "kind": "choice", "transitions": [{"to": "Chair"}]})");
        const QString nested =
            R"("states": [{"name": "Wing", "states": [{"name": "Hall"}, {"name": "Desk", "claim": "'desk'"}]}, %1])";
        QTest::newRow("through the history Deep") << room(nested.arg(R"({"name": "Deep", "kind": "deepHistory"})"));
        QTest::newRow("through the history Default")
            << room(nested.arg(R"({"name": "Default", "kind": "history", "initial": "Desk"})"));
    }

    void aWayInThatCannotBeRefusedIsAnError() {
        QFETCH(QString, keys);
        const QString found = test::errorOf(keys);
        QVERIFY2(found.startsWith("structure") && found.contains(QTest::currentDataTag()), qPrintable(found));
    }

    void aShallowHistoryFurtherOutIsNoWayIn() {
        QCOMPARE(test::errorOf(room(R"("resume": true, "states": [{"name": "H", "kind": "history"},
            {"name": "Wing", "states": [{"name": "Hall"}, {"name": "Desk", "claim": "'desk'"}]}])")),
                 "");
    }

    void mistakes() {
        for (const char* keys : {R"("claim": "n")", R"("claim": "a")", R"("claim": "crowd")", R"("claim": "posts")",
                                 R"("claim": "'door'", "limit": "a")"})
            QVERIFY2(test::errorOf(room(keys)).startsWith("type"), keys);
        for (const char* keys : {R"("limit": 2)", R"("claimScope": "world")"})
            QVERIFY2(test::errorOf(room(keys)).contains("but no claim"), keys);
    }
};

SANDTABLE_TEST(ClaimsTest)
#include "claims_test.moc"
