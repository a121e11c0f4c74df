#include "rig.h"
#include "support/test.h"

using namespace sandtable;
using test::Rig;

class SequencesTest : public QObject {
    Q_OBJECT

    /// Job has these keys. It is left for Away on "off", and the events of Away lead back to it.
    static QString job(const QString& keys, const QString& waysBack = {}) {
        return R"j("states": [{"name": "Job", "transitions": [{"when": "succeeded", "do": ["say('won')"]},
                {"when": "failed", "do": ["say('lost')"]}, {"on": "off", "to": "Away"}], )j" +
               keys + R"j(},
            {"name": "Away", "transitions": [{"on": "on", "to": "Job"}, {"on": "anew", "to": "Job", "restart": true})j" +
               waysBack + "]}]";
    }

    static QString threeSteps() {
        return R"("kind": "sequence", "states": [{"name": "A", "until": "a"}, {"name": "B", "until": "b", "failsIf": "n > 0"}, {"name": "C", "until": "c"}])";
    }

    static QString rounds(const QString& ruleKeys = {}) {
        return R"j("states": [{"name": "P", "kind": "priority", "states": [{"name": "Flee", "when": "c"},
            {"name": "Visit", "kind": "sequence", "resume": true, "each": {"name": "host", "in": "crowd"}, "enter": ["aim(host)"], )j" +
               ruleKeys +
               R"("states": [{"name": "Go", "until": "a"}, {"name": "Talk", "until": "b"}]}, {"name": "Idle"}]}])";
    }

private slots:
    void aSequenceTakesOneStepInAThink() {
        QCOMPARE(Rig(job(threeSteps())).thinks({"", "a b c", "a b c", "a b c"}), "> A | > B | > C | won > C");
    }

    void aSequenceFailsWithItsStep() {
        QCOMPARE(Rig(job(threeSteps())).thinks({"a", "n=1", "b"}), "> B | lost > B | lost > B");
    }

    void aSequenceWithAnOutcomeDoesNotGoOn() {
        QCOMPARE(Rig(job(R"("until": "c", )" + threeSteps())).thinks({"a c", ""}), "won > A | won > A");
    }

    void aStepWithNothingToWaitForSucceedsAtOnce() {
        Rig rig(job(R"j("kind": "sequence", "states": [{"name": "A", "enter": ["say('a')"], "timeout": 0},
            {"name": "B", "failsIf": "b"}, {"name": "C", "do": ["say('c')"]}])j"));
        QCOMPARE(rig.thinks({"", "", "", ""}), "a > B | > C | c > C | c > C");
        QCOMPARE(Rig(job(R"("kind": "sequence", "states": [{"name": "A", "failsIf": "a"}])")).think("a"), "lost > A");
        QCOMPARE(Rig(job(R"("kind": "sequence", "states": [{"name": "A", "until": "false", "timeout": 0.1}])"))
                     .thinks({"", ""}),
                 "> A | lost > A");
    }

    void goingOnEndsTheWalk() {
        const QString keys = job(
            R"("kind": "sequence", "states": [{"name": "A", "until": "a", "transitions": [{"when": "b", "to": "Away"}]}, {"name": "B"}])");
        QCOMPARE(Rig(keys).think("a b"), "> B");
        QCOMPARE(Rig(keys).think("b"), "> Away");
        QCOMPARE(Rig(keys).think("a !off"), "> Away");
    }

    void aStepMayHoldAnythingOrRunAnotherMachine() {
        const Machine inner = Rig::machine(
            R"("states": [{"name": "Wait", "transitions": [{"when": "c", "to": "End"}]}, {"name": "End", "kind": "final"}])",
            "Inner");
        Rig rig(job(R"("kind": "sequence", "states": [
            {"name": "Both", "kind": "parallel", "states": [{"name": "A", "until": "a"}, {"name": "B", "kind": "sequence", "states": [{"name": "B1"}, {"name": "B2", "until": "b"}]}]},
            {"name": "Other", "machine": "Inner"}, {"name": "Last"}])"),
                {inner});
        QCOMPARE(rig.thinks({"a", "b", "", "c", "", ""}),
                 "> A B2 | > Other/Wait | > Other/Wait | > Other/End | > Last | won > Last");
    }

    void aHistoryRemembersNothingInsideASequence() {
        const QString keys =
            R"("states": [{"name": "H", "kind": "deepHistory"}, {"name": "Steps", %1)" + threeSteps() + "}]";
        const QStringList rows{"a", "!off", "!back"};
        const QString back = R"(, {"on": "back", "to": "H"})";
        QCOMPARE(Rig(job(keys.arg(""), back)).thinks(rows), "> B | > Away | > A");
        QCOMPARE(Rig(job(keys.arg(R"("resume": true, )"), back)).thinks(rows), "> B | > Away | > B");
    }

    void aSequenceResumes() {
        const QString keys = job(R"("resume": true, )" + threeSteps());
        QCOMPARE(Rig(keys).thinks({"a", "!off", "!on"}), "> B | > Away | > B");
        QCOMPARE(Rig(keys).thinks({"a", "b !off", "!on"}), "> B | > Away | > C");
        QCOMPARE(Rig(keys).thinks({"a", "n=1 !off", "!on"}), "> B | lost > Away | > A");
        QCOMPARE(Rig(keys).thinks({"a", "b", "c !off", "!on"}), "> B | > C | won > Away | > A");
        QCOMPARE(Rig(keys).thinks({"a", "!off", "!anew"}), "> B | > Away | > A");
        QCOMPARE(Rig(job(threeSteps())).thinks({"a", "!off", "!on"}), "> B | > Away | > A");
    }

    void theChildIsEnteredAfresh() {
        Rig rig(job(
            R"j("kind": "sequence", "resume": true, "states": [{"name": "A"}, {"name": "B", "task": "work()", "lasts": 0.2}])j"));
        QCOMPARE(rig.thinks({"", "!off", "!on", "", ""}), "work > B | workCancel > Away | work > B | > B | won > B");
    }

    void anOrdinaryStateResumesUnlessItsTargetSaysOtherwise() {
        const QString keys = job(R"("resume": true, "states": [
            {"name": "A", "transitions": [{"when": "a", "to": "B"}, {"when": "c", "to": "End"}, {"when": "n > 0", "to": "Exit"}]},
            {"name": "B", "resume": true, "states": [{"name": "B1", "transitions": [{"when": "b", "to": "B2"}]}, {"name": "B2"}]},
            {"name": "End", "kind": "final"}, {"name": "Exit", "kind": "choice", "transitions": [{"to": "Away"}]}, {"name": "H", "kind": "history"}])",
                                 R"(, {"on": "toA", "to": "A"}, {"on": "toB", "to": "B"}, {"on": "toH", "to": "H"})");
        const auto returning = [&](const QStringList& rows) {
            Rig rig(keys);
            rig.thinks(rows.mid(0, rows.size() - 1));
            return rig.think(rows.last());
        };
        QCOMPARE(returning({"a", "b", "!off", "!on"}), "> B2");
        QCOMPARE(returning({"a", "b", "!off", "!toA"}), "> A");
        QCOMPARE(returning({"a", "b", "!off", "!toH"}), "> B2");
        QCOMPARE(returning({"a", "b", "!off", "!anew", "a"}), "> B2");
        QCOMPARE(returning({"c", "!off", "!on"}), "> A");
        QCOMPARE(returning({"n=1", "!on"}), "> A");
    }

    void aHistoryOverridesResumeForTheChildrenThatItChooses() {
        Rig rig(job(R"("resume": true, "states": [{"name": "A", "transitions": [{"when": "a", "to": "B"}]},
            {"name": "B", "states": [{"name": "Exit", "kind": "choice", "transitions": [{"when": "b", "to": "Away"}, {"to": "B1"}]}, {"name": "B1"}]},
            {"name": "H", "kind": "deepHistory"}])",
                    R"(, {"on": "toH", "to": "H"})"));
        QCOMPARE(rig.thinks({"a b", "!toH", "a b", "!on"}), "> Away | > A | > Away | > B1");
    }

    void aRuleResumesOnlyForTheSameMemberWhichWinsTies() {
        QCOMPARE(Rig(rounds()).thinks({"crowd=2 a", "crowd=12", "crowd=12 c", "crowd=12"}),
                 "unit2 > Talk | > Talk | > Flee | unit2 > Talk");
        QCOMPARE(Rig(rounds()).thinks({"crowd=2 a", "crowd=2 c", "crowd=1", "crowd=2"}),
                 "unit2 > Talk | > Flee | unit1 > Go | unit2 > Go");
        QCOMPARE(Rig(rounds()).thinks({"crowd=2 a", "crowd=12 b"}), "unit2 > Talk | unit1 > Go");
    }

    void aRepeatingRuleResumesForItsMemberOnATie() {
        Rig rig(rounds(R"("repeat": true, "busy": "n == 0", )"));
        QCOMPARE(rig.thinks({"crowd=2 a", "crowd=12 n=1"}), "unit2 > Talk | unit2 > Talk");
    }

    void theClaimIsNotHeldMeanwhile() {
        Rig rig(rounds(R"("claim": "host", )"));
        QCOMPARE(rig.thinks({"crowd=2 a", "crowd=12 c", "crowd=12 held:unit2=1"}),
                 "+unit2 unit2 > Talk | -unit2 > Flee | +unit1 unit1 > Go");
    }

    void mistakes_data() {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("error");
        const auto steps = [](const char* name, const QString& second, const QString& error, const QString& way = {}) {
            QTest::newRow(name)
                << job(R"("kind": "sequence", "states": [{"name": "A"}, {"name": "B", )" + second + "}]", way) << error;
        };
        const QString inner = R"("states": [{"name": "In"}])";
        steps("a final", R"("kind": "final")", "A step cannot be a choice or a final");
        steps("a choice", R"("kind": "choice", "transitions": [{"to": "Away"}])",
              "A step cannot be a choice or a final");
        steps("a history", R"("kind": "history")", "A step cannot be a history");
        steps("to a step", inner, "“B” is a step", R"(, {"to": "B"})");
        steps("into a step", inner, "“B” is a step", R"(, {"to": "In"})");
        steps("to an earlier step", R"("transitions": [{"to": "A"}])", "“A” is a step");
        steps("to itself", R"("transitions": [{"to": "B"}])", "“B” is a step");
        steps("a parallel state resumes", R"("kind": "parallel", "resume": true, )" + inner,
              "Only a sequence or an ordinary state");
        steps("a priority state resumes", R"("kind": "priority", "resume": true, )" + inner,
              "Only a sequence or an ordinary state");
        steps("no steps", R"("kind": "sequence")", "A sequence needs a step");
        QTest::newRow("an initial step") << job(R"("initial": "B", )" + threeSteps()) << "has no initial state";
        QTest::newRow("a history's default")
            << job(R"("states": [{"name": "H", "kind": "deepHistory", "initial": "B"}, {"name": "Steps", )" +
                   threeSteps() + "}]")
            << "outside any rule or step";
    }

    void mistakes() {
        QFETCH(QString, keys);
        QFETCH(QString, error);
        const QString found = test::errorOf(keys);
        QVERIFY2(found.startsWith("structure") && found.contains(error), qPrintable(found));
    }
};

SANDTABLE_TEST(SequencesTest)
#include "sequences_test.moc"
