#include "trials/coverage.h"

#include "base/lists.h"
#include "compiler/inlining.h"

namespace sandtable::trials {
namespace {

/// Credits what ran inside a state's `machine` to that machine, by walking it side by side with the inlined copy.
struct Crediting {
    const Document& document;
    const Machine& whole;
    int runner;
    Visits& visits;

    void credit(Item copy, int machine, Item original) const {
        if (visits.include(runner, copy))
            visits.add(machine, original);
    }

    /// What a used machine brings follows the state's own children and transitions.
    void walk(State copy, int machine, StateId state) const {
        const State& original = document.machines[machine].states[state];
        for (const TransitionId transition : original.transitions)
            if (!copy.transitions.isEmpty())
                credit({Part::Transition, copy.transitions.takeFirst()}, machine, {Part::Transition, transition});
        for (const StateId child : original.children) {
            if (copy.children.isEmpty())
                return;
            credit({Part::State, copy.children.first()}, machine, {Part::State, child});
            walk(whole.states[copy.children.takeFirst()], machine, child);
        }
        if (const int used = indexNamed(document.machines, original.machine); used >= 0 && !copy.children.isEmpty())
            walk(copy, used, rootState);
    }
};

} // namespace

void Visits::note(const sim::Simulation& simulation) {
    using Kind = sim::Happening::Kind;
    for (const sim::Happening& happening : simulation.happenings()) {
        if (happening.kind != Kind::Change && happening.kind != Kind::Fired)
            continue;
        const engine::Program& program = *simulation.programOf(happening.agent);
        const int machine = simulation.world().agents[happening.agent].machine;
        if (happening.kind == Kind::Change) {
            noteState(machine, program, happening.second);
        } else {
            m_seen.emplace(machine, Part::Transition, program.transitions[happening.first].id);
            // A choice is over too soon to be among the changes.
            noteState(machine, program, program.transitions[happening.first].source);
        }
    }
}

void Visits::noteState(int machine, const engine::Program& program, int state) {
    while (state > 0 && m_seen.emplace(machine, Part::State, program.states[state].id).second)
        state = program.states[state].parent;
}

QList<Coverage> coverageOf(const Document& document, Visits visits) {
    for (int index = 0; index < document.machines.size(); ++index) {
        std::vector<Problem> ignored;
        const Machine whole = engine::inlined(document, document.machines[index], ignored);
        Crediting{document, whole, index, visits}.walk(whole.states[rootState], index, rootState);
    }
    QList<Coverage> all;
    for (int index = 0; index < document.machines.size(); ++index) {
        const Machine& machine = document.machines[index];
        Coverage coverage{machine.name};
        const auto count = [&](Tally& tally, Item item) {
            ++tally.total;
            if (!visits.include(index, item))
                tally.missedNames << describe(machine, item);
        };
        for (const StateId state : statesInside(machine))
            if (!isHistory(machine.states[state].kind))
                count(isRule(machine, state) ? coverage.rules : coverage.states, {Part::State, state});
        for (const TransitionId transition : allTransitions(machine))
            count(coverage.transitions, {Part::Transition, transition});
        all << coverage;
    }
    return all;
}

} // namespace sandtable::trials
