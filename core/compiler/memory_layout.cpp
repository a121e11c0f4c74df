#include "compiler/memory_layout.h"

#include "base/lists.h"
#include "compiler/outcome_links.h"

namespace sandtable::engine {
namespace {

using enum SlotKind;

int addSlot(Program& program, const Slot& slot, bool isNeeded = true) {
    if (!isNeeded)
        return none;
    program.layout.push_back(slot);
    return countOf(program.layout) - 1;
}

int addArray(Program& program, Slot slot, int length) {
    slot.length = length;
    for (slot.within = 0; slot.within < length; ++slot.within)
        addSlot(program, slot);
    return countOf(program.layout) - length;
}

void layOutQueue(Program& program, int event) {
    const Range values = program.events[event].values;
    QueueCode& queue = program.events[event].queue;
    queue.waitingSlot = addSlot(program, {Waiting, expr::Base::Number, event});
    queue.arrivedSlot = addSlot(program, {Arrived, expr::Base::Number, event});
    queue.ownSlot = addSlot(program, {OwnSends, expr::Base::Number, event}, values.count > 0);
    queue.timesSlot = addArray(program, {JoinedAt, expr::Base::Number, event}, limits::keptEvents);
    queue.valuesSlot = countOf(program.layout);
    for (int value = values.first; value < values.end(); ++value)
        addArray(program, {Queued, program.eventValues[value].type, value}, QueueCode::length);
}

void layOutData(Program& program) {
    for (int index = 0; index < countOf(program.parameters); ++index)
        program.parameters[index].slot = addSlot(program, {Parameter, program.parameters[index].type, index});
    for (int index = 0; index < countOf(program.variables); ++index) {
        Datum& variable = program.variables[index];
        variable.slot = addSlot(program, {Variable, variable.type, index}, variable.scope == Scope::Agent);
    }
    for (int index = 0; index < countOf(program.events); ++index)
        program.events[index].pendingSlot =
            addSlot(program, {Pending, expr::Base::Bool, index},
                    program.machine.rules == RuleSet::Game && !program.events[index].isKept());
    for (int index = 0; index < countOf(program.eventValues); ++index) {
        program.eventValues[index].slot = addSlot(program, {Received, program.eventValues[index].type, index});
        addSlot(program, {Arriving, program.eventValues[index].type, index});
    }
    for (int event = 0; event < countOf(program.events); ++event)
        if (program.events[event].isKept())
            layOutQueue(program, event);
}

/// Nothing is remembered inside a priority state or a sequence.
void layOutHistory(Program& program, int history) {
    StateCode& code = program.states[history];
    code.historySlots.first = addSlot(program, {History, stateType, history, code.parent});
    const int end = code.kind == StateKind::DeepHistory ? program.states[code.parent].end : 0;
    for (int inner = code.parent + 1; inner < end;) {
        const bool forgets =
            program.states[inner].kind == StateKind::Priority || program.states[inner].kind == StateKind::Sequence;
        addSlot(program, {History, stateType, history, inner}, !forgets && program.states[inner].childSlot != none);
        inner = forgets ? program.states[inner].end : inner + 1;
    }
    code.historySlots.count = countOf(program.layout) - code.historySlots.first;
}

void layOutOutcome(Program& program, int state) {
    OutcomeCode& outcome = program.states[state].outcome;
    const bool childrenDecide = childrenCanDecide(program, state, true) || childrenCanDecide(program, state, false);
    outcome.succeededSlot = addSlot(program, {Succeeded, expr::Base::Bool, state}, outcome.canSucceed);
    outcome.failedSlot = addSlot(program, {Failed, expr::Base::Bool, state}, outcome.canFail);
    outcome.standsSlot =
        addSlot(program, {OutcomeStands, expr::Base::Bool, state}, childrenDecide && outcome.hasKeys());
    outcome.taskSlot = addSlot(program, {TaskRuns, expr::Base::Bool, state}, outcome.call != none);
    outcome.lasts.slot = addSlot(program, {Lasts, expr::Base::Number, state}, outcome.lasts.node != none);
    outcome.timeout.slot = addSlot(program, {Timeout, expr::Base::Number, state}, outcome.timeout.node != none);
}

void layOutClaim(Program& program, int state) {
    ClaimCode& claim = program.states[state].claim;
    claim.heldSlot = addSlot(program, {HoldsClaim, expr::Base::Bool, state});
    claim.valueSlot = addSlot(program, {ClaimValue, program.code[claim.value].type, state});
    claim.limitSlot = addSlot(program, {ClaimLimit, expr::Base::Number, state});
}

void layOutState(Program& program, int state) {
    StateCode& code = program.states[state];
    const bool waits = std::ranges::any_of(
        program.transitionsOf(state), [](const TransitionCode& transition) { return transition.after.node != none; });
    code.memberSlot =
        addSlot(program, {Member, code.memberType, state}, program.machine.states[code.id].rule.each != Each());
    code.enteredSlot = addSlot(program, {EnteredAt, expr::Base::Number, state}, code.isTimed || waits);
    code.resumeSlot = addSlot(program, {Resume, stateType, state}, code.resumes);
    if (code.keepsMember && code.cooldown != none) {
        code.restingSlot = addSlot(program, {Resting, expr::Base::Number, state});
        addArray(program, {RestingMember, code.memberType, state}, limits::restingMembers);
        addArray(program, {RestingSince, expr::Base::Number, state}, limits::restingMembers);
    }
    if (code.claim.value != none)
        layOutClaim(program, state);
    if (isHistory(code.kind))
        layOutHistory(program, state);
    for (int index = code.transitions.first; index < code.transitions.end(); ++index) {
        TransitionCode& transition = program.transitions[index];
        transition.heldSlot = addSlot(program, {HeldSince, expr::Base::Number, index}, transition.heldFor != none);
        transition.after.slot = addSlot(program, {Delay, expr::Base::Number, index}, transition.after.node != none);
        transition.every.slot = addSlot(program, {Period, expr::Base::Number, index}, transition.every.node != none);
        transition.firedSlot = addSlot(program, {FiredAt, expr::Base::Number, index}, transition.cooldown != none);
    }
}

} // namespace

void layOutMemory(Program& program, bool needsThinkTimes) {
    for (int state = 0; state < countOf(program.states); ++state) {
        const bool hasOneActiveChild = !program.isLeaf(state) && program.states[state].kind != StateKind::Parallel;
        program.states[state].childSlot = addSlot(program, {Child, stateType, state}, state == 0 || hasOneActiveChild);
    }
    layOutData(program);
    const std::vector<bool> isNoticed = noticedOutcomes(program);
    for (int state = 0; state < countOf(program.states); ++state) {
        layOutState(program, state);
        if (isNoticed[state])
            layOutOutcome(program, state);
    }
    program.thoughtAtSlot = addSlot(program, {ThoughtAt, expr::Base::Number, 0}, needsThinkTimes);
    addSlot(program, {ThoughtBeforeAt, expr::Base::Number, 0}, needsThinkTimes);
    program.memorySize = countOf(program.layout);
    if (program.machine.rules == RuleSet::Scxml)
        program.queueSlot = std::exchange(program.memorySize, program.memorySize + program.queueSize());
}

const Datum* Program::datumOf(const Slot& slot) const {
    if (slot.kind == Received || slot.kind == Arriving)
        return &eventValues[slot.subject];
    if (slot.kind == Parameter)
        return &parameters[slot.subject];
    return slot.kind == Variable ? &variables[slot.subject] : nullptr;
}

Value Program::blank(const Slot& slot) {
    const bool isCount = slot.kind == Waiting || slot.kind == Arrived || slot.kind == OwnSends || slot.kind == Resting;
    return slot.type == expr::Base::Number && !isCount && slot.length == 0 ? Value::ofNumber(never) : Value();
}

int Program::durationIn(const Slot& slot) const {
    if (slot.kind == Delay || slot.kind == Period)
        return slot.kind == Delay ? transitions[slot.subject].after.node : transitions[slot.subject].every.node;
    if (slot.kind == Lasts || slot.kind == Timeout)
        return slot.kind == Lasts ? states[slot.subject].outcome.lasts.node : states[slot.subject].outcome.timeout.node;
    return none;
}

} // namespace sandtable::engine
