#include "trials/coverage.h"

#include "base/lists.h"
#include "base/tr.h"
#include "compiler/compile.h"
#include "compiler/inlining.h"

namespace sandtable::trials {
namespace {

using engine::Outcome;

/// Credits what ran inside a state's `machine` to that machine, by walking it side by side with the inlined copy.
struct Crediting {
    const Document& document;
    const Machine& whole;
    int runner; ///< Its id.
    Visits& visits;

    void credit(Item copy, int machine, Item original) const {
        for (const Outcome outcome : {Outcome::None, Outcome::Succeeded, Outcome::Failed})
            if (visits.include(runner, copy, outcome))
                visits.add(document.machines[machine].id, original, outcome);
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

Tally outcomesOf(const Document& document, int index, const Visits& visits) {
    const Machine& machine = document.machines[index];
    const std::shared_ptr<const engine::Program> program = engine::compile(document, machine).program;
    Tally tally;
    for (const StateId id : statesInside(machine)) {
        const State& state = machine.states[id];
        const engine::OutcomeCode& code = program->states[program->stateOfId[id]].outcome;
        const auto count = [&](bool canArise, Outcome outcome, const QString& words) {
            if (!canArise || (!state.hasOutcomeKeys() && state.kind != StateKind::Sequence))
                return;
            ++tally.total;
            if (!visits.include(machine.id, {Part::State, id}, outcome))
                tally.missedNames << words.arg(state.name);
        };
        count(code.canSucceed, Outcome::Succeeded, Tr::tr("%1 succeeding"));
        count(code.canFail, Outcome::Failed, Tr::tr("%1 failing"));
    }
    return tally;
}

} // namespace

void Visits::note(const sim::Debuggee& debuggee) {
    using Kind = sim::Happening::Kind;
    for (const sim::Happening& happening : debuggee.happenings()) {
        if (happening.kind == Kind::Joined && debuggee.programOf(happening.agent))
            for (const int leaf :
                 engine::activeLeaves(*debuggee.programOf(happening.agent), debuggee.memoryOf(happening.agent)))
                noteState(debuggee.programOf(happening.agent)->machine.id, *debuggee.programOf(happening.agent), leaf);
        if (happening.kind != Kind::Change && happening.kind != Kind::Fired && happening.kind != Kind::Judged)
            continue;
        const engine::Program& program = *debuggee.programOf(happening.agent);
        const int machine = program.machine.id;
        if (happening.kind == Kind::Change) {
            noteState(machine, program, happening.second);
        } else if (happening.kind == Kind::Judged) {
            add(machine, {Part::State, program.states[happening.first].id},
                happening.second % 2 == 1 ? Outcome::Succeeded : Outcome::Failed);
        } else {
            add(machine, {Part::Transition, program.transitions[happening.first].id});
            // A choice is over too soon to be among the changes.
            noteState(machine, program, program.transitions[happening.first].source);
        }
    }
}

void Visits::noteState(int machine, const engine::Program& program, int state) {
    while (state > 0 && add(machine, {Part::State, program.states[state].id}))
        state = program.states[state].parent;
}

QList<Coverage> coverageOf(const Document& document, Visits visits) {
    for (int index = 0; index < document.machines.size(); ++index) {
        std::vector<Problem> ignored;
        const Machine whole = engine::inlined(document, document.machines[index], ignored);
        Crediting{document, whole, document.machines[index].id, visits}.walk(whole.states[rootState], index, rootState);
    }
    QList<Coverage> all;
    for (int index = 0; index < document.machines.size(); ++index) {
        const Machine& machine = document.machines[index];
        Coverage coverage{.machine = machine.name, .outcomes = outcomesOf(document, index, visits)};
        const auto count = [&](Tally& tally, Item item) {
            ++tally.total;
            if (!visits.include(machine.id, item))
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
