#include "sim/correspondence.h"

#include "base/lists.h"
#include "vocabulary/scope.h"

namespace sandtable::sim {
namespace {

using engine::Program;

template <class... Numbers>
QString keyOf(Numbers... numbers) {
    return ((QString::number(numbers) + ' ') + ... + QString());
}

Matching matchMachines(const QList<Machine>& before, const QList<Machine>& after) {
    const std::array sides{&before, &after};
    Matching machines(before.size(), after.size());
    machines.pairBy([&](int side, int index) { return sides[side]->at(index).name; });
    machines.pairBy([&](int side, int index) { return keyOf(sides[side]->at(index).id); });
    return machines;
}

/// One machine of the document as it stands in a program: as the whole, or inlined in the state `host`.
struct Inlining {
    const Machine* machine;
    int host = 0;
    QString prefix;
    int firstTransition = 0; ///< Among the host's, whose own come before those from "Any state".
};

/// A machine's states and transitions, listed so that they can be matched by position.
struct Parts {
    explicit Parts(const Machine& whose)
        : machine(whose), states(QList{rootState} + statesInside(whose)), transitions(allTransitions(whose)) {
        for (int index = 0; index < states.size(); ++index)
            positions.insert(states[index], index);
    }

    const State& state(int index) const { return machine.states[states[index]]; }
    const Transition& transition(int index) const { return machine.transitions[transitions[index]]; }

    const Machine& machine;
    QList<StateId> states;
    QList<TransitionId> transitions;
    QHash<StateId, int> positions;
};

Matching matchStates(const std::array<Parts, 2>& sides) {
    Matching states(sides[0].states.size(), sides[1].states.size());
    states.pair(0, 0);
    states.pairBy([&](int side, int index) { return sides[side].state(index).name; });
    states.pairBy([&](int side, int index) { return keyOf(sides[side].states[index]); });
    return states;
}

/// From the most alike to the least: unchanged, between the same states, and at last only with the same id.
Matching matchTransitions(const std::array<Parts, 2>& sides, const Matching& states) {
    const auto ends = [&](int side, int index) {
        const auto oldPosition = [&](StateId id) {
            const int position = sides[side].positions.value(id, none);
            return side == 0 ? position : states.oldOf(position);
        };
        const Transition& transition = sides[side].transition(index);
        return keyOf(oldPosition(transition.source), oldPosition(transition.target), transition.isReaction() ? 1 : 0);
    };
    const auto id = [&](int side, int index) { return keyOf(sides[side].transitions[index]); };
    const auto label = [&](int side, int index) {
        const Transition& transition = sides[side].transition(index);
        return ends(side, index) + triggerText(transition) + transition.actions.join('\n');
    };
    Matching transitions(sides[0].transitions.size(), sides[1].transitions.size());
    transitions.pairBy([&](int side, int index) { return id(side, index) + label(side, index); });
    transitions.pairBy(label);
    transitions.pairBy([&](int side, int index) { return id(side, index) + ends(side, index); });
    transitions.pairBy(ends);
    transitions.pairBy(id);
    return transitions;
}

class ProgramMatcher {
public:
    ProgramMatcher(const Setup& before, const Setup& after, const Matching& machines, int machine)
        : m_setups{&before, &after}, m_machines(machines),
          m_programs{before.programs[machines.oldOf(machine)].get(), after.programs[machine].get()},
          m_result{machines.oldOf(machine), unmatched(&Program::states), unmatched(&Program::transitions)} {
        for (const int side : {0, 1})
            for (int state = 1; state < countOf(m_programs[side]->states); ++state)
                m_statesByName[side].insert(m_programs[side]->nameOf(state), state);
        matchInlining({Inlining{&before.machines[m_result.oldMachine]}, Inlining{&after.machines[machine]}});
        m_result.parameters = matchData(&Program::parameters);
        m_result.variables = matchData(&Program::variables);
        m_result.inputs = matchData(&Program::inputs);
        matchEvents();
        matchEventValues();
        matchActionsAndTasks();
    }

    const Correspondence& result() const { return m_result; }

private:
    template <class T>
    Matching unmatched(std::vector<T> Program::* list) const {
        return {(m_programs[0]->*list).size(), (m_programs[1]->*list).size()};
    }

    int oldState(int side, int state) const { return side == 0 ? state : m_result.states.oldOf(state); }

    int stateIn(int side, const Inlining& inlining, StateId id) const {
        return id == rootState ? inlining.host
                               : m_statesByName[side].value(inlining.prefix + inlining.machine->states[id].name);
    }

    /// In the order of allTransitions().
    std::vector<int> transitionsIn(int side, const Inlining& inlining, const Parts& parts) const {
        QHash<TransitionId, int> byId;
        for (const StateId id : parts.states) {
            int position = m_programs[side]->states[stateIn(side, inlining, id)].transitions.first +
                           (id == rootState ? inlining.firstTransition : 0);
            for (const TransitionId transition : parts.machine.states[id].transitions)
                byId.insert(transition, position++);
        }
        std::vector<int> positions;
        for (const TransitionId id : parts.transitions)
            positions.push_back(byId.value(id));
        return positions;
    }

    void matchInlining(const std::array<Inlining, 2>& inlinings) {
        const std::array parts{Parts(*inlinings[0].machine), Parts(*inlinings[1].machine)};
        const Matching states = matchStates(parts);
        for (int index = 0; index < parts[1].states.size(); ++index)
            if (const int old = states.oldOf(index); old != none)
                matchState(inlinings, {parts[0].states[old], parts[1].states[index]});
        const Matching transitions = matchTransitions(parts, states);
        const std::array positions{transitionsIn(0, inlinings[0], parts[0]), transitionsIn(1, inlinings[1], parts[1])};
        for (int index = 0; index < countOf(positions[1]); ++index)
            if (const int old = transitions.oldOf(index); old != none)
                m_result.transitions.pair(positions[0][old], positions[1][index]);
    }

    void matchState(const std::array<Inlining, 2>& inlinings, std::array<StateId, 2> ids) {
        m_result.states.pair(stateIn(0, inlinings[0], ids[0]), stateIn(1, inlinings[1], ids[1]));
        const auto usedBy = [&](int side) {
            return m_setups[side]->machineNamed(inlinings[side].machine->states[ids[side]].machine);
        };
        const auto inside = [&](int side) {
            const State& host = inlinings[side].machine->states[ids[side]];
            return Inlining{&m_setups[side]->machines[usedBy(side)], stateIn(side, inlinings[side], ids[side]),
                            inlinings[side].prefix + host.name + '/', countOf(host.transitions)};
        };
        if (usedBy(0) != none && m_machines.newOf(usedBy(0)) == usedBy(1) && usedBy(1) != none)
            matchInlining({inside(0), inside(1)});
    }

    /// "Phase 2/count" belongs to the state "Phase 2", whatever that is called now.
    std::pair<int, QString> ownerAndName(int side, const QString& name) const {
        const int owner = m_statesByName[side].value(name.section('/', 0, -2));
        return {oldState(side, owner), owner == 0 ? name : name.section('/', -1)};
    }

    static QString allButName(const engine::Datum& datum) {
        return keyOf(static_cast<int>(datum.type.base), static_cast<int>(datum.scope)) + literalText(datum.initial);
    }

    Matching matchData(std::vector<engine::Datum> Program::* list) const {
        Matching data = unmatched(list);
        data.pairBy([&](int side, int index) {
            const auto [owner, name] = ownerAndName(side, (m_programs[side]->*list)[index].name);
            return keyOf(owner) + name;
        });
        data.pairBy([&](int side, int index) {
            const engine::Datum& datum = (m_programs[side]->*list)[index];
            return keyOf(ownerAndName(side, datum.name).first) + allButName(datum);
        });
        return data;
    }

    void matchEvents() {
        const auto doneState = [&](int side, int index) {
            const QString& name = m_programs[side]->events[index].name;
            return name.startsWith(donePrefix) ? m_statesByName[side].value(name.mid(donePrefix.size())) : 0;
        };
        m_result.events = unmatched(&Program::events);
        m_result.events.pairBy([&](int side, int index) {
            const int state = doneState(side, index);
            return keyOf(oldState(side, state)) + (state == 0 ? m_programs[side]->events[index].name : QString());
        });
        m_result.events.pairBy([&](int side, int index) {
            return keyOf(oldState(side, doneState(side, index)), m_programs[side]->events[index].values.count);
        });
    }

    void matchEventValues() {
        std::array<std::vector<int>, 2> oldEvents;
        for (const int side : {0, 1}) {
            oldEvents[side].resize(m_programs[side]->eventValues.size());
            for (int event = 0; event < countOf(m_programs[side]->events); ++event) {
                const engine::Range values = m_programs[side]->events[event].values;
                std::fill_n(oldEvents[side].begin() + values.first, values.count,
                            side == 0 ? event : m_result.events.oldOf(event));
            }
        }
        m_result.eventValues = unmatched(&Program::eventValues);
        m_result.eventValues.pairBy([&](int side, int index) {
            return keyOf(oldEvents[side][index]) + m_programs[side]->eventValues[index].name;
        });
        m_result.eventValues.pairBy([&](int side, int index) {
            return keyOf(oldEvents[side][index]) + allButName(m_programs[side]->eventValues[index]);
        });
    }

    void matchActionsAndTasks() {
        const auto declared = [&](int side) -> const QList<Action>& { return m_programs[side]->machine.actions; };
        Matching& actions = m_result.actions = Matching(declared(0).size(), declared(1).size());
        actions.pairBy([&](int side, int index) { return declared(side)[index].name; });
        actions.pairBy([&](int side, int index) { return keyOf(declared(side)[index].parameters.size()); });
        m_result.tasks = unmatched(&Program::tasks);
        m_result.tasks.pairBy([&](int side, int index) {
            const engine::TaskCode& task = m_programs[side]->tasks[index];
            return task.action == none ? task.name : keyOf(side == 0 ? task.action : actions.oldOf(task.action));
        });
    }

    std::array<const Setup*, 2> m_setups;
    const Matching& m_machines;
    std::array<const Program*, 2> m_programs;
    std::array<QHash<QString, int>, 2> m_statesByName;
    Correspondence m_result;
};

} // namespace

void Matching::pair(int old, int now) {
    m_newOf[old] = now;
    m_oldOf[now] = old;
}

void Matching::pairBy(const Key& key) {
    QHash<QString, QList<int>> single;
    for (int old = 0; old < countOf(m_newOf); ++old)
        if (m_newOf[old] == none)
            single[key(0, old)] << old;
    for (int now = 0; now < countOf(m_oldOf) && !single.isEmpty(); ++now)
        if (m_oldOf[now] == none)
            if (const auto alike = single.find(key(1, now)); alike != single.end() && !alike->isEmpty())
                pair(alike->takeFirst(), now);
}

std::vector<Correspondence> correspondences(const Setup& before, const Setup& after) {
    const Matching machines = matchMachines(before.machines, after.machines);
    std::vector<Correspondence> all(after.machines.size());
    for (int machine = 0; machine < countOf(all); ++machine)
        if (const int old = machines.oldOf(machine); old != none && before.programs[old] && after.programs[machine])
            all[machine] = ProgramMatcher(before, after, machines, machine).result();
    return all;
}

std::optional<QString> valueAfterEdit(const QString& value, const Enum& before, const Enum& after) {
    if (after.values.contains(value) || before.values == after.values)
        return value;
    // A renamed value keeps its place in its enum.
    const qsizetype place = before.values.indexOf(value);
    if (place < 0 || before.name != after.name || before.values.size() != after.values.size() ||
        before.values.contains(after.values[place]))
        return std::nullopt;
    return after.values[place];
}

} // namespace sandtable::sim
