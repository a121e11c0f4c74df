#include "debug/origins.h"

#include "base/lists.h"
#include "compiler/inlining.h"
#include "debug/log/log_player.h"
#include "sim/simulation.h"
#include "vocabulary/scope.h"

// Inlining keeps the order of children, and puts a machine's transitions from "Any state" after those of the state that
// runs it. So positions lead from a copy to its original and back.
namespace sandtable::debug {
namespace {

/// As they were when the agent's program was made. The document may have changed since.
const QList<Machine>& machinesBehind(const sim::Debuggee& debuggee, int agent) {
    if (const sim::Simulation* simulation = debuggee.simulation())
        return simulation->setup().machines;
    return dynamic_cast<const logs::LogPlayer&>(debuggee).moment().agents[agent].version->machines;
}

} // namespace

Origins::Origins(const sim::Debuggee& debuggee, int agent)
    : m_program(*debuggee.programOf(agent)), m_memory(debuggee.memoryOf(agent)), m_whole(m_program.machine),
      m_own(debuggee.machineOf(agent)), m_machines(machinesBehind(debuggee, agent)) {}

/// The root of the machine that a state runs, or else that state.
Origins::Place Origins::insideOf(const Place& place, StateId copy) const {
    const QString& name = place.machine->states[place.id].machine;
    return name.isEmpty() ? place : Place{findNamed(m_machines, name), rootState, copy};
}

Origins::Place Origins::placeOf(Item item) const {
    if (item.part == Part::State && m_whole.states.contains(item.id) && !m_own.states.contains(item.id)) {
        const StateId parent = m_whole.states[item.id].parent;
        Place place = insideOf(placeOf({Part::State, parent}), parent);
        place.id = place.machine->states[place.id].children[m_whole.states[parent].children.indexOf(item.id)];
        return place;
    }
    if (item.part == Part::Transition && m_whole.transitions.contains(item.id) &&
        !m_own.transitions.contains(item.id)) {
        const StateId source = m_whole.transitions[item.id].source;
        Place place = placeOf({Part::State, source});
        qsizetype position = m_whole.states[source].transitions.indexOf(item.id);
        if (const qsizetype own = place.machine->states[place.id].transitions.size(); position >= own) {
            place = insideOf(place, source);
            position -= own;
        }
        place.id = place.machine->states[place.id].transitions[position];
        return place;
    }
    return {&m_own, item.id};
}

Origin Origins::of(Item item) const {
    const Place place = placeOf(item);
    return {place.machine->id, {item.part, place.id}};
}

void Origins::addUses(QList<StateId>& uses, int machine, const Place& place, StateId copy) const {
    Place inside = insideOf(place, copy);
    if (inside.id == rootState && inside.machine->id == machine) {
        uses << copy;
        return;
    }
    const QList<StateId>& children = inside.machine->states[inside.id].children;
    for (int position = 0; position < children.size(); ++position) {
        inside.id = children[position];
        addUses(uses, machine, inside, m_whole.states[copy].children[position]);
    }
}

QList<StateId> Origins::usesOf(int machine) const {
    QList<StateId> uses;
    if (machine == m_own.id || m_whole.states.end() > m_own.states.end())
        addUses(uses, machine, {&m_own, rootState}, rootState);
    return uses;
}

StateId Origins::presentUseOf(int machine) const {
    const QList<StateId> uses = usesOf(machine);
    for (const StateId use : uses)
        if (use == rootState || engine::isActive(m_program, m_memory, m_program.stateOfId[use]))
            return use;
    return uses.value(0, noId);
}

StateId Origins::copyOfState(const Machine& machine, StateId state, StateId use) const {
    if (state == rootState)
        return use;
    const StateId parent = machine.states[state].parent;
    return m_whole.states[copyOfState(machine, parent, use)].children[machine.states[parent].children.indexOf(state)];
}

int Origins::copyOf(const Origin& origin) const {
    const StateId use = presentUseOf(origin.machine);
    if (use == noId)
        return noId;
    const Machine& machine = *insideOf(placeOf({Part::State, use}), use).machine;
    const auto [part, id] = origin.item;
    if (part == Part::State && machine.states.contains(id))
        return copyOfState(machine, id, use);
    if (part != Part::Transition || !machine.transitions.contains(id))
        return noId;
    const StateId source = machine.transitions[id].source;
    const QList<TransitionId>& written = machine.states[source].transitions;
    const QList<TransitionId>& copies = m_whole.states[copyOfState(machine, source, use)].transitions;
    return copies[written.indexOf(id) + (source == rootState ? copies.size() - written.size() : 0)];
}

/// Inlining rewrites each `never` for each use, so the condition goes through it as the only one.
QStringList Origins::copiesOfCondition(int machine, const QString& condition) const {
    if (machine == m_own.id)
        return {condition};
    Document document;
    document.machines = m_machines;
    document.functions = m_program.names.functions;
    document.curves = m_program.names.curves;
    for (const QString& kind : m_program.names.kinds)
        document.kinds << UnitKind{.name = kind};
    for (Machine& each : document.machines)
        each.never = each.id == machine ? QStringList{condition} : QStringList();
    std::vector<Problem> problems;
    return engine::inlined(document, document.machines.at(indexWithId(m_machines, m_own.id)), problems).never;
}

QString Origins::asWritten(Item item, QString text) const {
    const Place place = placeOf(item);
    if (place.use == rootState)
        return text;
    const Machine& machine = *place.machine;
    const QString prefix = m_whole.states[place.use].name + '/';
    for (const QString& name : namesOf(machine.parameters) + namesOf(machine.variables) + namesOf(machine.functions) +
                                   namesOf(machine.curves))
        text.replace(expr::spelt(prefix + name), expr::spelt(name));
    return text.replace('"' + prefix, "\"");
}

bool runsMachine(const sim::Debuggee& debuggee, int agent, int machine) {
    return debuggee.programOf(agent) && !Origins(debuggee, agent).usesOf(machine).isEmpty();
}

} // namespace sandtable::debug
