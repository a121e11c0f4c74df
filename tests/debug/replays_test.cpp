#include "base/lists.h"
#include "debug/replays.h"
#include "debug/why/explanations.h"
#include "formats/failure.h"
#include "support/files.h"
#include "support/renaming.h"
#include "support/test.h"

using namespace sandtable;
using debug::Recording;

/// Saving and comparing runs across edits.
class ReplaysTest : public QObject {
    Q_OBJECT

    static debug::Recipe firstRunOf(const Document& document) {
        return {sim::makeSetup(document, document.scenarios[0]).setup, 1};
    }

    /// Saves a run of the boss during which the document became `edited`.
    static Replay savedAfter(const Document& edited) {
        Recording run(firstRunOf(test::example("boss")));
        run.seek(200);
        run.command(sim::Command::adopting(sim::remakeSetup(run.simulation().setup(), edited).setup));
        run.seek(300);
        return debug::replayOf(edited, run.recipe(), run.segment(0, run.end()));
    }

    static Document renamedBoss() {
        Document document = test::example("boss");
        for (int machine = 0; machine < document.machines.size(); ++machine) {
            for (const StateId state : statesInside(document.machines[machine]))
                test::rename(document, machine, {Part::State, state},
                             document.machines[machine].states[state].name + '2');
            addState(document.machines[machine], rootState, "Unused");
        }
        return document;
    }

private slots:
    void aRunWithAnEditThatChangedNothingCanBeSaved() {
        const Document document = renamedBoss();
        const Replay saved = savedAfter(document);
        QCOMPARE(saved.ticks, 300);
        QCOMPARE(debug::whyNotCompared(saved), "");
        Recording again(debug::recipeOf(document, saved));
        QCOMPARE(debug::firstMismatch(again, saved), std::nullopt);
    }

    void oneThatTheDocumentNoLongerGivesCannot() {
        Document document = test::example("boss");
        document.machines[0].interval = 3;
        QVERIFY(test::failureOf([&] { savedAfter(document); }).startsWith("The document as it is now does not give"));
    }

    void newNamesAndUnusedStatesAreNoDifference() {
        Document document = test::example("boss");
        const Machine inner = document.machines[1];
        Machine& player = document.machines[1] = test::machineFrom(
            R"("controls": "unit", "interval": 0.2, "states": [{"name": "Host", "machine": "Inner"}])");
        player.name = inner.name;
        player.id = inner.id;
        document.machines << inner;
        document.machines.last().name = "Inner";
        document.machines.last().id = nextId(document.machines);
        Recording before(firstRunOf(document));
        addState(document.machines[1], rootState, "Unused");
        test::rename(document, 2, {Part::State, findState(inner, "Attack")}, "Charge");
        Recording now(firstRunOf(document));
        debug::Comparer comparer;
        before.seek(100);
        now.seek(100);
        QVERIFY(!debug::differenceBetween(now, before, comparer));
        now.command({.kind = sim::Command::Kind::SetHealth, .value = sim::Value::ofNumber(1)});
        QVERIFY(debug::differenceBetween(now, before, comparer));
    }
};

SANDTABLE_TEST(ReplaysTest)
#include "replays_test.moc"
