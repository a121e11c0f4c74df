#include "analysis/moment.h"

#include "analysis/execution.h"
#include "analysis/outcomes.h"
#include "base/lists.h"

#include <ranges>

namespace sandtable::proof {
namespace {

using engine::noState;
using engine::SlotKind;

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

/// Takes a step for each of them, however many children the state has.
std::vector<int> possibleChildren(const Moment& moment, int state) {
    const Program& program = moment.subject->program;
    std::vector<int> children;
    if (const int slot = program.states[state].childSlot; slot == none)
        program.forEachChild(state, [&](int region) { children.push_back(region); });
    else
        for (const auto& [child, isActive] : moment.memory[slot].cases)
            if (child != noState && !isActive.isFalse())
                children.push_back(child);
    return children;
}

void addPossibleInside(const Moment& moment, int state, std::vector<int>& states) {
    for (const int child : possibleChildren(moment, state)) {
        states.push_back(child);
        addPossibleInside(moment, child, states);
    }
}

/// Before the start.
Symbolic firstValueAt(Subject& subject, int place) {
    const Program& program = subject.program;
    const int firstShared = countOf(program.layout);
    if (const engine::Datum* datum =
            place < firstShared ? program.datumOf(program.layout[place]) : &program.variables[place - firstShared])
        return {subject.termFor(datum->initial, datum->type)};
    return known(subject.solver, Program::blank(program.layout[place]), program.layout[place].type);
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
    for (const int child : possibleChildren(moment, state))
        activateInside(subject, outline, child, moment);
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

/// Entering a state sets its timers afresh, so those of inactive states can stay as they are. `moment` has only its
/// active states.
Symbolic anyValueAt(Subject& subject, Outline outline, int place, const Moment& moment) {
    const Program& program = subject.program;
    if (const int variable = place - countOf(program.layout); variable >= 0)
        return {subject.anyValue(program.variables[variable].type)};
    const engine::Slot& slot = program.layout[place];
    const auto matters = [&](int state) { return outline.hasStaleTimers || !moment.active(state).isFalse(); };
    const auto anyTime = [&](bool isWanted) {
        return isWanted ? Symbolic{subject.solver.anyNumber()} : firstValueAt(subject, place);
    };
    const auto any = [&](bool isWanted) {
        return isWanted ? Symbolic{subject.anyValue(slot.type)} : firstValueAt(subject, place);
    };
    switch (slot.kind) {
    case SlotKind::Child: return moment.memory[place];
    case SlotKind::History: return anyMemory(subject, slot.within);
    case SlotKind::Resume: return anyMemory(subject, slot.subject);
    case SlotKind::EnteredAt: return anyTime(matters(slot.subject) || program.states[slot.subject].isTimed);
    case SlotKind::HeldSince:
    case SlotKind::Delay:
    case SlotKind::Period: return anyTime(matters(program.transitions[slot.subject].source));
    case SlotKind::Lasts:
    case SlotKind::Timeout: return anyTime(matters(slot.subject));
    case SlotKind::FiredAt:
    case SlotKind::ThoughtAt:
    case SlotKind::ThoughtBeforeAt: return anyTime(true);
    case SlotKind::Succeeded:
    case SlotKind::Failed:
    case SlotKind::OutcomeStands: return any(outline.hasOutcomes && matters(slot.subject));
    case SlotKind::TaskRuns:
    case SlotKind::ClaimValue:
    case SlotKind::ClaimLimit: return any(matters(slot.subject));
    case SlotKind::HoldsClaim:
        return {moment.active(slot.subject) &&
                (outline.isSettled ? subject.solver.truth(true) : subject.solver.anyTruth())};
    case SlotKind::Resting:
    case SlotKind::Waiting:
    case SlotKind::Arrived:
    case SlotKind::OwnSends: return {subject.solver.anyCount()};
    case SlotKind::RestingMember:
    case SlotKind::RestingSince:
    case SlotKind::JoinedAt:
    case SlotKind::Queued: return any(slot.within < moment.elements);
    case SlotKind::Parameter: return any(!outline.defaultParameters);
    case SlotKind::Variable:
    case SlotKind::Pending:
    case SlotKind::Received:
    case SlotKind::Arriving:
    case SlotKind::Member: break;
    }
    return any(true);
}

/// What an expression gave on entry, if it gives the same at any time.
std::optional<Term> steadyValue(Subject& subject, int node, Moment& moment) {
    const auto asksTheGame = [](const Instruction& part) {
        return part.op == engine::Op::Input || part.op == engine::Op::Sensor;
    };
    if (node == none || readsMemory(subject.program, node) || reads(subject.program, node, asksTheGame))
        return std::nullopt;
    Readings unused(subject, Readings::Events::None);
    return Execution(subject, moment, unused).value(node);
}

/// For an active state's. One that is constant is never kept in its slot.
void relateDuration(Subject& subject, int state, engine::Duration duration, Moment& moment) {
    if (duration.slot == none || subject.program.code[duration.node].op == engine::Op::Constant)
        return;
    if (const std::optional<Term> seconds = steadyValue(subject, duration.node, moment))
        subject.solver.require(implies(
            moment.active(state), same(moment.memory[duration.slot].term, subject.numbers.millisecondsOf(*seconds))));
}

/// What an active state's own keys have decided in an earlier think had a cause among them.
void relateOutcome(Subject& subject, int state, Moment& moment) {
    const Program& program = subject.program;
    Solver& solver = subject.solver;
    const engine::OutcomeCode& outcome = program.states[state].outcome;
    if (!outcome.hasKeys())
        return;
    const auto flag = [&](int slot) { return slot == none ? solver.truth(false) : moment.memory[slot].term; };
    const auto hasPassed = [&](engine::Duration duration) {
        if (duration.node == none)
            return solver.truth(false);
        relateDuration(subject, state, duration, moment);
        const Instruction& seconds = program.code[duration.node];
        const Term due = seconds.op == engine::Op::Constant
                             ? subject.numbers.millisecondsOf(solver.number(seconds.constant.number()))
                             : moment.memory[duration.slot].term;
        return due <= moment.now - moment.memory[program.states[state].enteredSlot].term;
    };
    const Term succeeded = flag(outcome.succeededSlot);
    const Term failed = flag(outcome.failedSlot);
    const Term stands = outcome.standsSlot == none ? succeeded || failed : flag(outcome.standsSlot);
    const Term maySucceed =
        hasPassed(outcome.lasts) || solver.truth(outcome.call != none || outcome.succeedsAtOnce ||
                                                 mayHold(program.machine.states[program.states[state].id].until));
    const Term mayFail =
        (hasPassed(outcome.timeout) && solver.truth(!outcome.succeedsAtOnce)) ||
        solver.truth(outcome.call != none || mayHold(program.machine.states[program.states[state].id].failsIf));
    solver.require(
        implies(moment.active(state) && stands, select(succeeded, !failed && maySucceed, failed && mayFail)));
}

/// Each of the two latest thinks lies in the past, if there was one.
void relateThinks(Subject& subject, const Moment& moment) {
    const int slot = subject.program.thoughtAtSlot;
    if (slot == none)
        return;
    Term notAfter = moment.now;
    for (const Term& time : {moment.memory[slot].term, moment.memory[slot + 1].term}) {
        subject.solver.require(time <= std::exchange(notAfter, time) &&
                               (same(time, subject.solver.number(engine::never)) || subject.solver.number(0) <= time));
    }
}

/// An active state was entered no earlier than those around it, and its timers run from then.
void relateTimers(Subject& subject, int state, Term notBefore, Moment& moment) {
    const Program& program = subject.program;
    const engine::StateCode& code = program.states[state];
    const auto require = [&](const Term& fact) { subject.solver.require(implies(moment.active(state), fact)); };
    const auto at = [&](int slot) { return moment.memory[slot].term; };
    if (code.enteredSlot != none) {
        require(notBefore <= at(code.enteredSlot) && at(code.enteredSlot) <= moment.now);
        notBefore = at(code.enteredSlot);
    }
    relateOutcome(subject, state, moment);
    if (const std::optional<Term> claimed = steadyValue(subject, code.claim.value, moment))
        require(same(at(code.claim.valueSlot), *claimed));
    QHash<QString, int> firstWithCondition;
    for (const engine::TransitionCode& transition : program.transitionsOf(state)) {
        relateDuration(subject, state, transition.after, moment);
        relateDuration(subject, state, transition.every, moment);
        if (transition.heldFor == none)
            continue;
        const Term since = at(transition.heldSlot);
        require(same(since, subject.solver.number(engine::never)) || (notBefore <= since && since <= moment.now));
        const QString& condition = program.machine.transitions[transition.id].when;
        if (!readsWord(program, transition.when, {Word::Random, Word::Chance}))
            require(same(since, at(firstWithCondition.value(condition, transition.heldSlot))));
        firstWithCondition.insert(condition, transition.heldSlot);
    }
    for (const int child : possibleChildren(moment, state))
        relateTimers(subject, child, notBefore, moment);
}

} // namespace

Term caseOf(Solver& solver, const Symbolic& value, int which) {
    const auto found = value.cases.find(which);
    return found == value.cases.end() ? solver.truth(false) : found->second;
}

Term Moment::active(int state) const {
    const Program& program = subject->program;
    if (state == 0 || isHistory(program.states[state].kind))
        return subject->solver.truth(state == 0);
    return caseOf(subject->solver, memory[program.states[program.selectedBy(state)].childSlot],
                  program.states[state].selector);
}

std::vector<int> Moment::possibleStates() const {
    std::vector<int> states;
    addPossibleInside(*this, 0, states);
    return states;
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
        if (program.isRegion(state))
            continue;
        std::vector<int> others = possibleChildren(*this, parent);
        std::erase(others, state);
        for (const int other : std::vector(others))
            addPossibleInside(*this, other, others);
        for (const int other : others)
            set(other, noState);
        set(parent, state);
    }
}

void Moment::requireOneCase() const {
    Solver& solver = subject->solver;
    for (const Symbolic& value : std::views::values(memory.changed())) {
        std::vector<Term> cases;
        for (const auto& [state, holds] : value.cases)
            if (state != engine::noState)
                cases.push_back(holds);
        if (cases.size() > 1)
            solver.require(solver.atMostOne(cases));
    }
}

Term same(const Moment& a, const Moment& b) {
    Solver& solver = a.subject->solver;
    std::vector<Term> needs{same(a.now, b.now)};
    for (const int place : b.memory.used()) {
        if (a.memory[place].term.solver)
            needs.push_back(same(a.memory[place].term, b.memory[place].term));
        for (const auto& [which, condition] : a.memory[place].cases)
            needs.push_back(implies(condition, caseOf(solver, b.memory[place], which)));
    }
    return solver.allOf(std::move(needs));
}

Symbolic known(Solver& solver, engine::Value value, expr::Type type) {
    if (ir::isTag(type))
        return {.cases = {{value.index(), solver.truth(true)}}};
    if (type == expr::Base::Bool)
        return {solver.truth(value.truth())};
    return {solver.number(type == expr::Base::Number ? value.number() : value.index())};
}

Moment beforeStart(Subject& subject) {
    subject.placeFirstPositions();
    return {&subject, subject.solver.number(0),
            Memory(countOf(subject.program.layout) + countOf(subject.program.variables),
                   [&subject](int place) { return firstValueAt(subject, place); })};
}

void KnownMoment::advanceTo(const Moment& moment) {
    Solver& solver = moment.subject->solver;
    std::vector<Term> terms{moment.now};
    for (const Symbolic& value : std::views::values(moment.memory.changed())) {
        if (value.term.solver)
            terms.push_back(value.term);
        std::ranges::copy(std::views::values(value.cases), std::back_inserter(terms));
    }
    solver.prefetch(terms);
    m_now = solver.valueOf(moment.now);
    for (const auto& [place, value] : moment.memory.changed()) {
        m_values[place] = value.term.solver ? solver.valueOf(value.term) : noState;
        for (const auto& [which, condition] : value.cases)
            if (solver.holds(condition))
                m_values[place] = which;
    }
}

Moment KnownMoment::toMoment(Subject& subject) const {
    Moment moment = beforeStart(subject);
    moment.now = subject.solver.number(m_now);
    moment.memory = Memory(moment.memory.size(), [this, &subject](int place) {
        Solver& solver = subject.solver;
        Symbolic first = firstValueAt(subject, place);
        const auto found = m_values.find(place);
        if (found == m_values.end())
            return first;
        if (!first.term.solver)
            return Symbolic{.cases = {{static_cast<int>(found->second), solver.truth(true)}}};
        return Symbolic{first.term.isTruth ? solver.truth(found->second != 0) : solver.number(found->second)};
    });
    return moment;
}

Moment anyMoment(Subject& subject, Outline outline) {
    Moment moment = beforeStart(subject);
    moment.isSettled = outline.isSettled;
    // Nothing is known of them, so there is nothing to follow, unless a real run is to lead here.
    if (!outline.hasStaleTimers)
        moment.elements = 0;
    moment.now = subject.solver.anyNumber();
    subject.solver.require(subject.solver.number(0) <= moment.now);
    activateInside(subject, outline, 0, moment);
    moment.memory = Memory(moment.memory.size(), [&subject, outline, withStates = moment](int place) {
        return anyValueAt(subject, outline, place, withStates);
    });
    relateThinks(subject, moment);
    relateTimers(subject, 0, subject.solver.number(0), moment);
    return moment;
}

} // namespace sandtable::proof
