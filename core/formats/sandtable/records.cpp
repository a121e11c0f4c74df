#include "formats/sandtable/records.h"

#include "base/lists.h"
#include "model/input_values.h"

namespace sandtable::records {
namespace {

StateRecord stateRecord(const Machine& machine, StateId id) {
    StateRecord record{machine.states[id]};
    if (record.state.initial != noId)
        record.state.unknownInitial = machine.states[record.state.initial].name;
    for (const TransitionId transition : std::as_const(record.state.transitions)) {
        record.transitions.push_back(machine.transitions[transition]);
        record.transitions.back().unknownTarget = targetName(machine, machine.transitions[transition]);
    }
    for (const StateId child : std::as_const(record.state.children))
        record.states.push_back(stateRecord(machine, child));
    return record;
}

using RouteKey = std::tuple<QString, QString, int>;

/// How the file knows each transition.
std::vector<std::pair<TransitionId, RouteKey>> routeKeys(const Machine& machine) {
    std::vector<std::pair<TransitionId, RouteKey>> keys;
    QHash<std::pair<QString, QString>, int> seen;
    for (const TransitionId id : allTransitions(machine)) {
        const Transition& transition = machine.transitions[id];
        const std::pair ends{machine.states[transition.source].name, targetName(machine, transition)};
        keys.emplace_back(id, RouteKey{ends.first, ends.second, ++seen[ends]});
    }
    return keys;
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
    for (const auto& [id, key] : routeKeys(machine))
        if (diagram.routes[id] != Route())
            record.arrows.push_back({std::get<0>(key), std::get<1>(key), std::get<2>(key), diagram.routes[id]});
    return record;
}

void addRecord(Machine& machine, StateId id, const StateRecord& record) {
    const StateId parent = machine.states[id].parent;
    machine.states.edit(id) = record.state;
    machine.states.edit(id).parent = parent;
    for (Transition transition : record.transitions) {
        transition.source = id;
        addTransition(machine, transition);
    }
    for (const StateRecord& child : record.states)
        addRecord(machine, addState(machine, id, {}), child);
}

/// Several states have one name only by mistake, but such a document must still open whole.
QHash<QString, QList<StateId>> statesByName(const Machine& machine) {
    QHash<QString, QList<StateId>> byName;
    for (const StateId state : statesInside(machine))
        byName[machine.states[state].name] << state;
    return byName;
}

Machine machineFrom(const MachineRecord& record) {
    Machine machine = record.machine;
    addRecord(machine, rootState, record.root);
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
    QMap<RouteKey, Route> routes;
    for (const RouteRecord& arrow : record.arrows)
        routes.insert({arrow.from, arrow.to, arrow.ordinal}, arrow.route);
    for (const auto& [id, key] : routeKeys(machine))
        if (routes.contains(key))
            diagram.routes.edit(id) = routes[key];
}

} // namespace

FileRecord toRecord(const Document& withLibraries) {
    const Document document = ownPartOf(withLibraries);
    FileRecord record{document, formatVersion};
    record.document.machines.clear();
    for (const Conflict& conflict : std::exchange(record.document.conflicts, {}))
        record.conflicts.push_back({toRecord(conflict.ours), toRecord(conflict.theirs)});
    for (const Machine& machine : document.machines) {
        record.machines.push_back({machine, stateRecord(machine, rootState)});
        dropDefaultInputValues(record.machines.back().machine);
        if (machine.diagram != Diagram())
            record.geometry.push_back(diagramRecord(machine));
    }
    return record;
}

Document fromRecord(const FileRecord& record) {
    Document document = record.document;
    QHash<QString, QList<const DiagramRecord*>> diagrams;
    for (const DiagramRecord& diagram : record.geometry)
        diagrams[diagram.machine] << &diagram;
    for (const MachineRecord& machineRecord : record.machines) {
        Machine machine = machineFrom(machineRecord);
        machine.id = countOf(document.machines);
        if (const auto unused = diagrams.find(machine.name); unused != diagrams.end() && !unused->isEmpty())
            applyDiagram(machine, *unused->takeFirst());
        document.machines << machine;
    }
    for (const ConflictRecord& conflict : record.conflicts)
        document.conflicts.push_back({fromRecord(conflict.ours), fromRecord(conflict.theirs)});
    for (int index = 0; index < document.scenarios.size(); ++index) {
        Scenario& scenario = document.scenarios[index];
        scenario.id = index;
        for (int piece = 0; piece < scenario.pieces.size(); ++piece)
            scenario.pieces[piece].id = piece;
    }
    return document;
}

} // namespace sandtable::records
