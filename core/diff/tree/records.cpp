#include "diff/tree/records.h"

#include "edits/rename.h"
#include "model/input_values.h"

namespace sandtable::diff {
namespace {

StateRecord stateRecord(const Machine& machine, StateId id) {
    const State& state = machine.states[id];
    StateRecord record{id, state, machine.diagram.placements[id]};
    if (state.initial != noId)
        record.state.unknownInitial = machine.states[state.initial].name;
    for (const TransitionId own : state.transitions) {
        record.transitions.push_back({own, machine.transitions[own], machine.diagram.routes[own]});
        record.transitions.back().transition.unknownTarget = targetName(machine, machine.transitions[own]);
    }
    for (const StateId child : state.children)
        record.states.push_back(stateRecord(machine, child));
    return record;
}

void enterState(Machine& machine, StateId id, StateId parent, const StateRecord& record) {
    State& state = machine.states.edit(id) = record.state;
    state.parent = parent;
    if (record.placement != Placement())
        machine.diagram.placements.edit(id) = record.placement;
    for (const TransitionRecord& own : record.transitions) {
        state.transitions << own.id;
        (machine.transitions.edit(own.id) = own.transition).source = id;
        if (own.route != Route())
            machine.diagram.routes.edit(own.id) = own.route;
    }
    for (const StateRecord& child : record.states) {
        state.children << child.id;
        enterState(machine, child.id, id, child);
    }
}

} // namespace

DocumentRecord recordOf(const Document& document) {
    DocumentRecord record{document};
    for (const Machine& machine : document.machines) {
        record.machines.push_back({machine.id, machine, stateRecord(machine, rootState)});
        dropDefaultInputValues(record.machines.back().machine);
    }
    // A file does not say where they stand.
    for (Scenario& scenario : record.document.scenarios)
        if (!scenario.hasMap())
            for (Piece& piece : scenario.pieces)
                piece.at = {};
    return record;
}

Document documentOf(const DocumentRecord& record) {
    Document document = record.document;
    for (const MachineRecord& own : record.machines) {
        Machine machine = own.machine;
        machine.id = own.id;
        enterState(machine, rootState, noId, own.root);
        edits::adoptTargets(machine);
        document.machines << machine;
    }
    return document;
}

} // namespace sandtable::diff
