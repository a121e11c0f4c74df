#include "formats/sandtable/records.h"

#include "base/lists.h"
#include "model/input_values.h"

namespace sandtable::records {
namespace {

QString initialName(const Machine& machine, StateId id) {
    const State& state = machine.states[id];
    return state.initial == noId ? state.unknownInitial : machine.states[state.initial].name;
}

using Ends = std::pair<QString, QString>;

Ends endsOf(const Machine& machine, TransitionId id) {
    const Transition& transition = machine.transitions[id];
    return {machine.states[transition.source].name, targetName(machine, transition)};
}

/// The file knows a transition by its ends, and by its ordinal among those with the same. This visits all with one of
/// these ends.
void forEachBetween(const Machine& machine, const QList<Ends>& wanted,
                    const std::function<void(TransitionId id, const Ends& ends, int ordinal)>& visit) {
    if (wanted.isEmpty())
        return;
    QHash<Ends, int> seen;
    for (const Ends& ends : wanted)
        seen.insert(ends, 0);
    for (const TransitionId id : allTransitions(machine))
        if (const auto count = seen.find(endsOf(machine, id)); count != seen.end())
            visit(id, count.key(), ++*count);
}

DiagramRecord diagramRecord(const Machine& machine) {
    const Diagram& diagram = machine.diagram;
    DiagramRecord record{machine.name, diagram.direction, diagram.placements[rootState].position};
    record.comments = diagram.comments;
    record.anyStateWidth = diagram.placements[rootState].textWidth;
    StateId idOnReading = rootState;
    for (const StateId state : statesInside(machine)) {
        Placement placement = diagram.placements[state];
        // So that a state which is drawn keeps its colour, though it will be read with another id.
        if (usualShade(++idOnReading) != usualShade(state))
            placement.shade = shadeOf(diagram, state);
        if (placement != Placement())
            record.states.push_back({machine.states[state].name, placement});
    }
    QList<Ends> routed;
    for (TransitionId id = 0; id < diagram.routes.end(); ++id)
        if (diagram.routes[id] != Route())
            routed << endsOf(machine, id);
    forEachBetween(machine, routed, [&](TransitionId id, const Ends& ends, int ordinal) {
        if (diagram.routes[id] != Route())
            record.arrows.push_back({ends.first, ends.second, ordinal, diagram.routes[id]});
    });
    return record;
}

/// Several states have one name only by mistake, but such a document must still open whole.
QHash<QString, QList<StateId>> statesByName(const Machine& machine) {
    QHash<QString, QList<StateId>> byName;
    for (const StateId state : statesInside(machine))
        byName[machine.states[state].name] << state;
    return byName;
}

Machine machineFrom(MachineRecord record) {
    Machine machine = std::move(record.machine);
    machine.states.edit(rootState).unknownInitial = record.initial;
    machine.states.edit(rootState).alsoInitial = record.alsoInitial;
    const QHash<QString, QList<StateId>> byName = statesByName(machine);
    const auto resolve = [&](QString& name, StateId& id) {
        if (!name.isEmpty() && byName.contains(name))
            id = byName[std::exchange(name, {})].first();
    };
    for (StateId id = 0; id < machine.states.end(); ++id)
        resolve(machine.states.edit(id).unknownInitial, machine.states.edit(id).initial);
    for (TransitionId id = 0; id < machine.transitions.end(); ++id)
        resolve(machine.transitions.edit(id).unknownTarget, machine.transitions.edit(id).target);
    return machine;
}

/// Geometry for something that is no longer there, as after an edit in a text editor, is passed over.
void applyDiagram(Machine& machine, const DiagramRecord& record) {
    Diagram& diagram = machine.diagram;
    diagram.direction = record.direction;
    diagram.placements.edit(rootState) = {.position = record.anyState, .textWidth = record.anyStateWidth};
    diagram.comments = record.comments;
    QHash<QString, QList<StateId>> unplaced = statesByName(machine);
    for (const PlacementRecord& placed : record.states)
        if (!unplaced[placed.state].isEmpty())
            diagram.placements.edit(unplaced[placed.state].takeFirst()) = placed.placement;
    QList<Ends> routed;
    QHash<std::pair<Ends, int>, const Route*> routes;
    for (const RouteRecord& arrow : record.arrows) {
        routed.emplace_back(arrow.from, arrow.to);
        routes.insert({routed.last(), arrow.ordinal}, &arrow.route);
    }
    forEachBetween(machine, routed, [&](TransitionId id, const Ends& ends, int ordinal) {
        if (const Route* route = routes.value({ends, ordinal}))
            diagram.routes.edit(id) = *route;
    });
}

} // namespace

void TransitionList::forEach(const std::function<void(Transition&)>& visit) const {
    if (!machine)
        return;
    for (const TransitionId id : machine->states[state].transitions) {
        Transition record = machine->transitions[id];
        record.unknownTarget = targetName(*machine, record);
        visit(record);
    }
}

void TransitionList::append(const std::function<void(Transition&)>& fill) const {
    fill(machine->transitions.edit(addTransition(*machine, {.source = state})));
}

void StateList::forEach(const std::function<void(StateRecord&)>& visit) const {
    if (!machine)
        return;
    for (const StateId id : machine->states[state].children) {
        StateRecord record{machine->states[id], machine, id};
        record.state.unknownInitial = initialName(*machine, id);
        visit(record);
    }
}

void StateList::append(const std::function<void(StateRecord&)>& fill) const {
    StateRecord record{{.parent = state}, machine, addState(*machine, state, {})};
    fill(record);
    State& added = machine->states.edit(record.id);
    record.state.children = added.children;
    record.state.transitions = added.transitions;
    added = std::move(record.state);
}

FileRecord toRecord(const Document& withLibraries) {
    const Document document = ownPartOf(withLibraries);
    FileRecord record{document, formatVersion};
    record.document.machines.clear();
    for (const Conflict& conflict : std::exchange(record.document.conflicts, {}))
        record.conflicts.push_back({toRecord(conflict.ours), toRecord(conflict.theirs)});
    for (const Machine& machine : document.machines) {
        record.machines.push_back({machine, initialName(machine, rootState), machine.states[rootState].alsoInitial});
        dropDefaultInputValues(record.machines.back().machine);
        if (machine.diagram != Diagram())
            record.geometry.push_back(diagramRecord(machine));
    }
    return record;
}

Document fromRecord(FileRecord record) {
    Document document = std::move(record.document);
    document.machines.reserve(countOf(record.machines));
    QHash<QString, QList<const DiagramRecord*>> diagrams;
    for (const DiagramRecord& diagram : record.geometry)
        diagrams[diagram.machine] << &diagram;
    for (MachineRecord& machineRecord : record.machines) {
        Machine machine = machineFrom(std::move(machineRecord));
        machine.id = countOf(document.machines);
        if (const auto unused = diagrams.find(machine.name); unused != diagrams.end() && !unused->isEmpty())
            applyDiagram(machine, *unused->takeFirst());
        document.machines << std::move(machine);
    }
    for (ConflictRecord& conflict : record.conflicts)
        document.conflicts.push_back({fromRecord(std::move(conflict.ours)), fromRecord(std::move(conflict.theirs))});
    for (int index = 0; index < document.scenarios.size(); ++index) {
        Scenario& scenario = document.scenarios[index];
        scenario.id = index;
        for (int piece = 0; piece < scenario.pieces.size(); ++piece)
            scenario.pieces[piece].id = piece;
    }
    return document;
}

} // namespace sandtable::records
