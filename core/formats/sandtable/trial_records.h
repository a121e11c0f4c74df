#pragma once

#include "formats/sandtable/world_records.h"
#include "model/trial.h"

/// The keys of tests, sweeps and accepted warnings. See records.h.
namespace sandtable::records {

template <class F>
void fields(F& f, Expectation& x) {
    f.required("expect", x.kind);
    f("agent", x.agent);
    f.expression("that", x.condition);
    f("states", x.states);
    f.bounded("seconds", x.seconds, 0, largest);
}

template <class F>
void fields(F& f, Intervention& x) {
    f.bounded("tick", x.tick, 0, largest);
    f.required("do", x.kind);
    f("agent", x.agent);
    f("name", x.name);
    f("team", x.team);
    f("at", x.at);
    f("unit", x.unit);
    f("values", x.values);
}

template <class F>
void fields(F& f, ScenarioTest& x) {
    f.required("name", x.name);
    f("note", x.note);
    f("scenario", x.scenario);
    f("seeds", x.seeds);
    f.bounded("seconds", x.seconds, 0, largest);
    f("interventions", x.interventions);
    f("expectations", x.expectations);
}

template <class F>
void fields(F& f, Replay& x) {
    f.required("scenario", x.scenario);
    f.bounded("seed", x.seed, 0, std::numeric_limits<int>::max());
    f.bounded("ticks", x.ticks, 0, largest);
    f("interventions", x.interventions);
    f.bounded("hashVersion", x.hashVersion, 1, largest);
    f.bounded("rulesVersion", x.rulesVersion, 1, largest);
    f("hashes", x.hashes);
}

template <class F>
void fields(F& f, Axis& x) {
    f.required("of", x.of);
    f.required("parameter", x.parameter);
    f("values", x.values);
}

template <class F>
void fields(F& f, Measure& x) {
    f.required("name", x.name);
    f("agent", x.agent);
    f.expression("value", x.expression);
    f("take", x.take);
}

template <class F>
void fields(F& f, Sweep& x) {
    f.required("name", x.name);
    f("note", x.note);
    f("scenario", x.scenario);
    f.bounded("seeds", x.seeds, 0, largest);
    f.bounded("firstSeed", x.firstSeed, 0, std::numeric_limits<int>::max());
    f.bounded("seconds", x.seconds, 0, largest);
    f("agent", x.agent);
    f.expression("until", x.until);
    f("vary", x.axes);
    f("measures", x.measures);
}

template <class F>
void fields(F& f, Acceptance& x) {
    f.required("code", x.code);
    f("machine", x.machine);
    f("scenario", x.scenario);
    f("states", x.states);
    f("name", x.name);
    f("reason", x.reason);
}

} // namespace sandtable::records
