#include "analysis/moment.h"

#include "analysis/execution.h"
#include "base/lists.h"

#include <ranges>

namespace sandtable::proof {
namespace {

using engine::noState;
using engine::SlotKind;

Term caseOf(Solver& solver, const Symbolic& value, int which) {
    const auto found = value.cases.find(which);
    return found == value.cases.end() ? solver.truth(false) : found->second;
}

/// At most one of the cases holds, and one does if `isSure` holds.
Symbolic oneOf(Solver& solver, std::map<int, Term> cases, const Term& isSure) {
    std::vector<Term> conditions;
    std::ranges::copy(std::views::values(cases), std::back_inserter(conditions));
    solver.require(solver.atMostOne(conditions));
    const Term any = solver.anyOf(conditions);
    solver.require(implies(isSure, any));
    if (!isSure.isTrue() && !any.isTrue())
        cases[noState] = !any;
    return {.cases = std::move(cases)};
}

void activateInside(Subject& subject, Outline outline, int state, Moment& moment) {
    const Program& program = subject.program;
    if (program.isLeaf(state) || (outline.isEmpty && state == outline.state))
        return;
    const Term isActive = state == 0 ? subject.solver.truth(true) : moment.active(state);
    if (const int slot = program.states[state].childSlot; slot != none) {
        std::map<int, Term> children;
        if (program.isInside(outline.state, state))
            children[program.childToward(state, outline.state)] = isActive;
        else
            program.forEachChild(state, [&](int child) {
                if (!outline.isSettled || program.states[child].kind != StateKind::Choice)
                    children[child] = isActive && subject.solver.anyTruth();
            });
        moment.memory[slot] =
            oneOf(subject.solver, std::move(children), isActive && subject.solver.truth(outline.isSettled));
    }
    program.forEachChild(state, [&](int child) {
        if (!moment.active(child).isFalse())
            activateInside(subject, outline, child, moment);
    });
}

Symbolic anyMemory(Subject& subject, int state) {
    const Program& program = subject.program;
    std::map<int, Term> children;
    program.forEachChild(state, [&](int child) {
        // Of a parallel state's regions, the last stands for all.
        if (program.isRegion(child))
            children.clear();
        if (program.states[child].kind != StateKind::Choice)
            children[child] = subject.solver.anyTruth();
    });
    return oneOf(subject.solver, std::move(children), subject.solver.truth(false));
}

/// Entering a state sets its timers afresh, so those of inactive states can stay as they are. In a large machine,
/// making unknowns of them all would take longer than the proofs.
void forgetSlot(Subject& subject, Outline outline, int index, Moment& moment) {
    const Program& program = subject.program;
    const engine::Slot& slot = program.layout[index];
    const auto matters = [&](int state) { return outline.hasStaleTimers || !moment.active(state).isFalse(); };
    const auto forgetTime = [&](bool isWanted) {
        if (isWanted)
            moment.memory[index].term = subject.solver.anyNumber();
    };
    switch (slot.kind) {
    case SlotKind::Child: return;
    case SlotKind::History: moment.memory[index] = anyMemory(subject, slot.within); return;
    case SlotKind::EnteredAt: return forgetTime(matters(slot.subject) || program.states[slot.subject].isTimed);
    case SlotKind::HeldSince:
    case SlotKind::Delay: return forgetTime(matters(program.transitions[slot.subject].source));
    case SlotKind::FiredAt: return forgetTime(true);
    case SlotKind::Parameter:
    case SlotKind::Variable:
    case SlotKind::Pending:
    case SlotKind::Received:
    case SlotKind::Arriving:
    case SlotKind::Member:
        if (slot.kind != SlotKind::Parameter || !outline.defaultParameters)
            moment.memory[index].term = subject.anyValue(slot.type);
    }
}

/// An active state was entered no earlier than those around it, and its timers run from then.
void relateTimers(Subject& subject, int state, Term notBefore, Moment& moment) {
    const Program& program = subject.program;
    const engine::StateCode& code = program.states[state];
    const auto require = [&](const Term& fact) { subject.solver.require(implies(moment.active(state), fact)); };
    const auto at = [&](int slot) { return moment.memory[slot].term; };
    if (moment.active(state).isFalse())
        return;
    if (code.enteredSlot != none) {
        require(notBefore <= at(code.enteredSlot) && at(code.enteredSlot) <= moment.now);
        notBefore = at(code.enteredSlot);
    }
    QHash<QString, int> firstWithCondition;
    for (const engine::TransitionCode& transition : program.transitionsOf(state)) {
        const auto asksTheGame = [](const Instruction& part) {
            return part.op == engine::Op::Input || part.op == engine::Op::Sensor;
        };
        if (transition.after.node != none && program.code[transition.after.node].op != engine::Op::Constant &&
            !subject.readsMemory(transition.after.node) && !subject.reads(transition.after.node, asksTheGame)) {
            Readings unused(subject, Readings::Events::None);
            const Term seconds = Execution(subject, moment, unused).value(transition.after.node);
            require(same(at(transition.after.slot), subject.numbers.millisecondsOf(seconds)));
        }
        if (transition.heldFor == none)
            continue;
        const Term since = at(transition.heldSlot);
        require(same(since, subject.solver.number(engine::never)) || (notBefore <= since && since <= moment.now));
        const QString& condition = program.machine.transitions[transition.id].when;
        if (!subject.readsWord(transition.when, {Word::Random, Word::Chance}))
            require(same(since, at(firstWithCondition.value(condition, transition.heldSlot))));
        firstWithCondition.insert(condition, transition.heldSlot);
    }
    program.forEachChild(state, [&](int child) { relateTimers(subject, child, notBefore, moment); });
}

} // namespace

Term Moment::active(int state) const {
    const Program& program = subject->program;
    if (state == 0 || isHistory(program.states[state].kind))
        return subject->solver.truth(state == 0);
    return caseOf(subject->solver, memory[program.states[program.selectedBy(state)].childSlot],
                  program.states[state].selector);
}

Term& Moment::variable(int index) {
    const int slot = subject->program.variables[index].slot;
    return memory[slot == none ? countOf(subject->program.layout) + index : slot].term;
}

void Moment::assumeActive(int state) {
    const Program& program = subject->program;
    const auto set = [&](int parent, int child) {
        if (const int slot = program.states[parent].childSlot; slot != none)
            memory[slot] = known(subject->solver, engine::Value::ofIndex(child), engine::stateType);
    };
    for (; state != 0; state = program.states[state].parent) {
        const int parent = program.states[state].parent;
        for (int other = parent + 1; other < program.states[parent].end && !program.isRegion(state); ++other)
            if (other != state && !program.isInside(other, state))
                set(other, noState);
        set(parent, state);
    }
}

void Moment::fix() {
    std::vector<Term*> unknowns{&now};
    for (Symbolic& value : memory) {
        if (value.term.solver)
            unknowns.push_back(&value.term);
        for (auto& [which, condition] : value.cases)
            unknowns.push_back(&condition);
    }
    std::vector<Term> terms;
    std::ranges::transform(unknowns, std::back_inserter(terms), [](const Term* term) { return *term; });
    subject->solver.prefetch(terms);
    for (Term* term : unknowns)
        *term = subject->solver.fixed(*term);
    for (Symbolic& value : memory)
        std::erase_if(value.cases, [](const auto& one) { return one.second.isFalse(); });
}

Term same(const Moment& a, const Moment& b) {
    Solver& solver = a.subject->solver;
    Term all = same(a.now, b.now);
    for (std::size_t place = 0; place < a.memory.size(); ++place) {
        if (a.memory[place].term.solver)
            all = all && same(a.memory[place].term, b.memory[place].term);
        for (const auto& [which, condition] : a.memory[place].cases)
            all = all && implies(condition, caseOf(solver, b.memory[place], which));
    }
    return all;
}

Symbolic known(Solver& solver, engine::Value value, expr::Type type) {
    if (ir::isTag(type))
        return {.cases = {{value.index(), solver.truth(true)}}};
    if (type == expr::Base::Bool)
        return {solver.truth(value.truth())};
    return {solver.number(type == expr::Base::Number ? value.number() : value.index())};
}

Moment beforeStart(Subject& subject) {
    const Program& program = subject.program;
    Moment moment{&subject, subject.solver.number(0)};
    for (const engine::Slot& slot : program.layout) {
        const engine::Datum* datum = program.datumOf(slot);
        moment.memory.push_back(datum ? Symbolic{subject.termFor(datum->initial, datum->type)}
                                      : known(subject.solver, Program::blank(slot), slot.type));
    }
    for (const engine::Datum& variable : program.variables)
        moment.memory.push_back({variable.slot == none ? subject.termFor(variable.initial, variable.type) : Term()});
    return moment;
}

Moment anyMoment(Subject& subject, Outline outline) {
    const Program& program = subject.program;
    Moment moment = beforeStart(subject);
    moment.isSettled = outline.isSettled;
    moment.now = subject.solver.anyNumber();
    subject.solver.require(subject.solver.number(0) <= moment.now);
    activateInside(subject, outline, 0, moment);
    for (int slot = 0; slot < countOf(program.layout); ++slot)
        forgetSlot(subject, outline, slot, moment);
    for (int variable = 0; variable < countOf(program.variables); ++variable)
        if (program.variables[variable].slot == none)
            moment.variable(variable) = subject.anyValue(program.variables[variable].type);
    relateTimers(subject, 0, subject.solver.number(0), moment);
    return moment;
}

} // namespace sandtable::proof
