#include "analysis/moment.h"

#include "analysis/formula.h"
#include "base/lists.h"

namespace sandtable::proof {
namespace {

void activateInside(Subject& subject, Outline outline, int state, Moment& moment) {
    const Program& program = subject.program;
    Solver& solver = subject.solver;
    const bool isParallel = program.states[state].kind == StateKind::Parallel;
    const bool isOnTheWay = program.isInside(outline.state, state);
    std::vector<Term> children;
    program.forEachChild(state, [&](int child) {
        const bool leadsOn = child == outline.state || program.isInside(outline.state, child);
        const bool isPassing = outline.isSettled && program.states[child].kind == StateKind::Choice;
        if (!leadsOn && (isPassing || (isOnTheWay && !isParallel)))
            return;
        const bool isCertain = leadsOn || (isParallel && outline.isSettled);
        moment.active[child] = isCertain ? moment.active[state] : moment.active[state] && solver.anyTruth();
        children.push_back(moment.active[child]);
        activateInside(subject, outline, child, moment);
    });
    if (isParallel || program.isLeaf(state))
        return;
    solver.require(solver.atMostOne(children));
    if (outline.isSettled)
        solver.require(implies(moment.active[state], solver.anyOf(children)));
}

/// An active state was entered no earlier than those around it, and its timers run from then.
void relateTimers(Subject& subject, int state, Term notBefore, Moment& moment) {
    const Program& program = subject.program;
    const engine::StateCode& code = program.states[state];
    const auto require = [&](const Term& fact) { subject.solver.require(implies(moment.active[state], fact)); };
    if (moment.active[state].isFalse())
        return;
    if (moment.enteredAt.contains(state)) {
        require(notBefore <= moment.enteredAt[state] && moment.enteredAt[state] <= moment.now);
        notBefore = moment.enteredAt[state];
    }
    QHash<QString, int> firstWithCondition;
    for (int index = code.transitions.first; index < code.transitions.end(); ++index) {
        const engine::TransitionCode& transition = program.transitions[index];
        const auto asksTheGame = [](const Instruction& part) {
            return part.op == engine::Op::Input || part.op == engine::Op::Sensor;
        };
        if (transition.after != none && !subject.readsMemory(transition.after) &&
            !subject.reads(transition.after, asksTheGame)) {
            Readings unused(subject, Readings::Events::None);
            const Term wait = subject.numbers.millisecondsOf(Formula(subject, moment, unused).value(transition.after));
            require(same(moment.dueAt[index], notBefore + wait));
        }
        if (transition.heldFor == none)
            continue;
        const Term since = moment.heldSince[index];
        require(same(since, subject.solver.number(Moment::longAgo)) || (notBefore <= since && since <= moment.now));
        const QString& condition = program.machine.transitions[transition.id].when;
        if (!subject.readsWord(transition.when, {Word::Random, Word::Chance}))
            require(same(since, moment.heldSince[firstWithCondition.value(condition, index)]));
        firstWithCondition.insert(condition, index);
    }
    program.forEachChild(state, [&](int child) { relateTimers(subject, child, notBefore, moment); });
}

/// Entering a state starts its timers afresh, so those of inactive states can stay unset. In a large machine, making
/// unknowns of them all would take longer than the proofs.
void forgetTimers(Subject& subject, Outline outline, Moment& moment) {
    const Program& program = subject.program;
    const auto matters = [&](int state) { return outline.hasStaleTimers || !moment.active[state].isFalse(); };
    for (auto& [state, term] : moment.enteredAt)
        if (matters(state) || program.states[state].enteredSlot != none)
            term = subject.solver.anyNumber();
    for (std::map<int, Term>* timers : {&moment.heldSince, &moment.dueAt})
        for (auto& [transition, term] : *timers)
            if (matters(program.transitions[transition].source))
                term = subject.solver.anyNumber();
    for (auto& [transition, term] : moment.firedAt)
        term = subject.solver.anyNumber();
}

} // namespace

std::vector<Term*> Moment::cells() {
    std::vector<Term*> all{&now};
    for (std::vector<Term>* list : {&active, &parameters, &variables, &pending, &eventValues})
        for (Term& term : *list)
            all.push_back(&term);
    for (std::map<int, Term>* timers : {&enteredAt, &heldSince, &dueAt, &firedAt})
        for (auto& [index, term] : *timers)
            all.push_back(&term);
    for (auto& [index, term] : remembered)
        all.push_back(&term);
    return all;
}

Moment beforeStart(Subject& subject) {
    const Program& program = subject.program;
    const Term no = subject.solver.truth(false);
    const Term unset = subject.solver.number(Moment::longAgo);
    const auto initial = [&](const std::vector<engine::Datum>& data) {
        std::vector<Term> values;
        values.reserve(data.size());
        for (const engine::Datum& datum : data)
            values.push_back(subject.termFor(datum.initial, datum.type));
        return values;
    };
    Moment moment{subject.solver.number(0),   std::vector(program.states.size(), no), initial(program.parameters),
                  initial(program.variables), std::vector(program.events.size(), no), initial(program.eventValues)};
    for (int state = 0; state < countOf(program.states); ++state) {
        const engine::StateCode& code = program.states[state];
        if (code.enteredSlot != none || code.hasTimers)
            moment.enteredAt[state] = unset;
        for (int inner = code.parent; isHistory(code.kind) && inner < program.states[code.parent].end; ++inner)
            moment.remembered[{state, inner}] = no;
    }
    for (int index = 0; index < countOf(program.transitions); ++index) {
        const engine::TransitionCode& transition = program.transitions[index];
        if (transition.heldFor != none)
            moment.heldSince[index] = unset;
        if (transition.after != none)
            moment.dueAt[index] = unset;
        if (transition.cooldown != none)
            moment.firedAt[index] = unset;
    }
    return moment;
}

Moment anyMoment(Subject& subject, Outline outline) {
    const Program& program = subject.program;
    Solver& solver = subject.solver;
    Moment moment = beforeStart(subject);
    const auto forget = [&](std::vector<Term>& values, const std::vector<engine::Datum>& data) {
        for (std::size_t index = 0; index < data.size(); ++index)
            values[index] = subject.anyValue(data[index].type);
    };
    if (!outline.defaultParameters)
        forget(moment.parameters, program.parameters);
    forget(moment.variables, program.variables);
    forget(moment.eventValues, program.eventValues);
    std::ranges::generate(moment.pending, [&] { return solver.anyTruth(); });
    for (auto& [index, term] : moment.remembered)
        term = solver.anyTruth();
    moment.now = solver.anyNumber();
    solver.require(solver.number(0) <= moment.now);
    moment.active[0] = solver.truth(true);
    activateInside(subject, outline, 0, moment);
    forgetTimers(subject, outline, moment);
    relateTimers(subject, 0, solver.number(0), moment);
    return moment;
}

} // namespace sandtable::proof
