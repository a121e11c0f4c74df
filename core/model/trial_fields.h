#pragma once

#include "model/document.h"
#include "model/field_info.h"

/// The fields of tests, sweeps, saved runs, accepted warnings and exports. See field_info.h.
namespace sandtable {

inline constexpr int mostRuns = 1'000'000; ///< Of one sweep.

void listFields(Of<Expectation> /*record*/, const auto& f) {
    f(&Expectation::kind, requiredField({"expect", QT_TR_NOOP("Expect")}));
    f(&Expectation::agent, {"agent", QT_TR_NOOP("Agent")});
    f(&Expectation::condition, expressionField({"that"}));
    f(&Expectation::states, {"states"});
    f(&Expectation::seconds,
      {"seconds", QT_TR_NOOP("Seconds"), QT_TR_NOOP("The moment for “at”; otherwise by or until when"), fromZero});
}

void listFields(Of<Intervention> /*record*/, const auto& f) {
    f(&Intervention::tick, {"tick", QT_TR_NOOP("Tick"), "", fromZero});
    f(&Intervention::kind, requiredField({"do", QT_TR_NOOP("Do")}));
    f(&Intervention::agent, {"agent", QT_TR_NOOP("Agent")});
    f(&Intervention::name,
      {"name", QT_TR_NOOP("Name"),
       QT_TR_NOOP("Of the input, event, variable, kind or rule, or the state of the transition or task")});
    f(&Intervention::team, {"team", QT_TR_NOOP("Team"), QT_TR_NOOP("That builds")});
    f(&Intervention::at, {"at", QT_TR_NOOP("At")});
    f(&Intervention::unit, {"unit", QT_TR_NOOP("Unit"), QT_TR_NOOP("The one that is attacked, hurt or placed")});
    f(&Intervention::values, {"values", QT_TR_NOOP("Values"), QT_TR_NOOP("With semicolons between them")});
}

void listFields(Of<ScenarioTest> /*record*/, const auto& f) {
    f(&ScenarioTest::name, requiredField({"name"}));
    f(&ScenarioTest::note, {"note", QT_TR_NOOP("Purpose")});
    f(&ScenarioTest::scenario, {"scenario", QT_TR_NOOP("On")});
    f(&ScenarioTest::log, {"log", QT_TR_NOOP("Log"),
                           QT_TR_NOOP("A game's log to replay in place of a scenario, from the document's folder")});
    f(&ScenarioTest::machine, {"machine", QT_TR_NOOP("Machine"), QT_TR_NOOP("Whose agents in the log are tested")});
    f(&ScenarioTest::seeds, {"seeds", QT_TR_NOOP("Seeds"), QT_TR_NOOP("It is run once with each")});
    f(&ScenarioTest::seconds, {"seconds", QT_TR_NOOP("Lasts"), QT_TR_NOOP("Seconds"), fromZero});
    f(&ScenarioTest::interventions, {"interventions"});
    f(&ScenarioTest::expectations, {"expectations"});
}

void listFields(Of<Replay> /*record*/, const auto& f) {
    f(&Replay::scenario, requiredField({"scenario"}));
    f(&Replay::seed, {.key = "seed", .range = anySeed});
    f(&Replay::ticks, {.key = "ticks", .range = fromZero});
    f(&Replay::interventions, {"interventions"});
    f(&Replay::hashVersion, {.key = "hashVersion", .range = fromOne});
    f(&Replay::rulesVersion, {.key = "rulesVersion", .range = fromOne});
    f(&Replay::hashes, {"hashes"});
}

void listFields(Of<Axis> /*record*/, const auto& f) {
    f(&Axis::of, requiredField({"of"}));
    f(&Axis::parameter, requiredField({"parameter"}));
    f(&Axis::values, {"values", QT_TR_NOOP("Values"),
                      QT_TR_NOOP("Type numbers, such as 2, 3.5, 5, or a range with its step, such as 2:6:0.5.")});
}

void listFields(Of<Measure> /*record*/, const auto& f) {
    f(&Measure::name, requiredField({"name", QT_TR_NOOP("Name")}));
    f(&Measure::agent, {"agent", QT_TR_NOOP("Agent")});
    f(&Measure::expression, expressionField({"value", QT_TR_NOOP("Expression"), QT_TR_NOOP("True counts as 1")}));
    f(&Measure::take, {"take", QT_TR_NOOP("Take")});
}

void listFields(Of<Sweep> /*record*/, const auto& f) {
    f(&Sweep::name, requiredField({"name"}));
    f(&Sweep::note, {"note", QT_TR_NOOP("Purpose")});
    f(&Sweep::scenario, {"scenario", QT_TR_NOOP("On")});
    // A file with none or too many opens, and the sweep refuses to run.
    f(&Sweep::seeds, withFileRange(fromZero, {"seeds",
                                              QT_TR_NOOP("Runs"),
                                              QT_TR_NOOP("For each combination of values, each with the next seed"),
                                              {1, mostRuns}}));
    f(&Sweep::firstSeed, {"firstSeed", QT_TR_NOOP("First seed"), "", anySeed});
    f(&Sweep::seconds, {"seconds", QT_TR_NOOP("Lasts"), QT_TR_NOOP("Seconds"), fromZero});
    f(&Sweep::agent,
      {"agent", QT_TR_NOOP("About"), QT_TR_NOOP("The agent in whose terms the expressions are written")});
    f(&Sweep::until, expressionField({"until", QT_TR_NOOP("Until"), QT_TR_NOOP("A condition that ends a run early")}));
    f(&Sweep::axes, {"vary"});
    f(&Sweep::measures, {"measures"});
}

void listFields(Of<Acceptance> /*record*/, const auto& f) {
    f(&Acceptance::code, requiredField({"code"}));
    f(&Acceptance::machine, {"machine"});
    f(&Acceptance::scenario, {"scenario"});
    f(&Acceptance::states, {"states"});
    f(&Acceptance::name, {"name"});
    f(&Acceptance::reason, {"reason"});
}

void listFields(Of<ExportTarget> /*record*/, const auto& f) {
    f(&ExportTarget::format, requiredField({"to", QT_TR_NOOP("Format")}));
    f(&ExportTarget::file, requiredField({"file", QT_TR_NOOP("Exported to")}));
    f(&ExportTarget::all, {"all"});
    f(&ExportTarget::nameSpace, {"namespace", QT_TR_NOOP("Namespace")});
    f(&ExportTarget::machine, {"machine", QT_TR_NOOP("Machine")});
    f(&ExportTarget::scenario, {"scenario"});
    f(&ExportTarget::style, {"style"});
    f(&ExportTarget::selfTest, {"selfTest"});
    f(&ExportTarget::record, {"record"});
    f(&ExportTarget::onSave, {"onSave", QT_TR_NOOP("On save")});
}

} // namespace sandtable
