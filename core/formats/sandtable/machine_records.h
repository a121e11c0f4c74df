#pragma once

#include "model/machine.h"

#include <vector>

/// The keys of a machine. See records.h.
namespace sandtable::records {

/// In a record, states are named by `unknownInitial` and `unknownTarget`, and no id is set.
struct StateRecord {
    State state;
    std::vector<Transition> transitions;
    std::vector<StateRecord> states;
};

struct MachineRecord {
    Machine machine;
    StateRecord root;
};

template <class F>
void fields(F& f, TargetCode& x) {
    QString code = x.of("settlers5");
    f("settlers5", code);
    x.set("settlers5", code);
}

template <class F>
void fields(F& f, Declaration& x) {
    f.required("name", x.name);
    f("type", x.type);
    f("value", x.value);
    f("scope", x.scope);
    f("range", x.range);
    f.expression("preview", x.preview);
    fields(f, x.code);
    f("note", x.note);
}

template <class F>
void fields(F& f, Action& x) {
    f.required("name", x.name);
    f("parameters", x.parameters);
    f("preview", x.preview);
    fields(f, x.code);
    f("note", x.note);
}

template <class F>
void fields(F& f, Event& x) {
    f.required("name", x.name);
    f("parameters", x.parameters);
}

template <class F>
void fields(F& f, Enum& x) {
    f.required("name", x.name);
    f("values", x.values);
}

template <class F>
void fields(F& f, Each& x) {
    f.required("name", x.name);
    f.required("in", x.in);
}

template <class F>
void fields(F& f, Transition& x) {
    f("on", x.on);
    f.expression("when", x.when);
    f.expression("for", x.heldFor);
    f.expression("after", x.after);
    f.expression("cooldown", x.cooldown);
    f("do", x.actions);
    f("to", x.unknownTarget);
    f("alsoTo", x.alsoTo);
    f("restart", x.restart);
}

template <class F>
void fields(F& f, StateRecord& x) {
    f.required("name", x.state.name);
    f("kind", x.state.kind);
    f("note", x.state.note);
    f("each", x.state.rule.each);
    f.expression("when", x.state.rule.when);
    f.expression("score", x.state.rule.score);
    f.expression("busy", x.state.rule.busy);
    f("urgent", x.state.rule.urgent);
    f("repeat", x.state.rule.repeat);
    f.expression("cooldown", x.state.rule.cooldown);
    f.expression("margin", x.state.margin);
    f("enter", x.state.enter);
    f("do", x.state.act);
    f("exit", x.state.exit);
    f("machine", x.state.machine);
    f("arguments", x.state.arguments);
    f("initial", x.state.unknownInitial);
    f("alsoInitial", x.state.alsoInitial);
    f("transitions", x.transitions);
    f("states", x.states);
}

template <class F>
void fields(F& f, MachineRecord& x) {
    f.required("name", x.machine.name);
    f("note", x.machine.note);
    f("controls", x.machine.controls);
    f("interval", x.machine.interval);
    f("rules", x.machine.rules);
    f("enums", x.machine.enums);
    f("parameters", x.machine.parameters);
    f("variables", x.machine.variables);
    f("inputs", x.machine.inputs);
    f("actions", x.machine.actions);
    f("events", x.machine.events);
    f("assume", x.machine.assume);
    f("never", x.machine.never);
    f("initial", x.root.state.unknownInitial);
    f("alsoInitial", x.root.state.alsoInitial);
    f("transitions", x.root.transitions);
    f("states", x.root.states);
}

} // namespace sandtable::records
