#include "compiler/memory_layout.h"

#include "base/lists.h"

namespace sandtable::engine {
namespace {

using enum SlotKind;

int addSlot(Program& program, const Slot& slot, bool isNeeded = true) {
    if (!isNeeded)
        return none;
    program.layout.push_back(slot);
    return countOf(program.layout) - 1;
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
            addSlot(program, {Pending, expr::Base::Bool, index}, program.machine.rules == RuleSet::Game);
    for (int index = 0; index < countOf(program.eventValues); ++index) {
        program.eventValues[index].slot = addSlot(program, {Received, program.eventValues[index].type, index});
        addSlot(program, {Arriving, program.eventValues[index].type, index});
    }
}

/// A priority state picks afresh, so nothing is remembered inside it.
void layOutHistory(Program& program, int history) {
    StateCode& code = program.states[history];
    code.historySlots.first = addSlot(program, {History, stateType, history, code.parent});
    const int end = code.kind == StateKind::DeepHistory ? program.states[code.parent].end : 0;
    for (int inner = code.parent + 1; inner < end;) {
        const bool picks = program.states[inner].kind == StateKind::Priority;
        addSlot(program, {History, stateType, history, inner}, !picks && program.states[inner].childSlot != none);
        inner = picks ? program.states[inner].end : inner + 1;
    }
    code.historySlots.count = countOf(program.layout) - code.historySlots.first;
}

void layOutState(Program& program, int state) {
    StateCode& code = program.states[state];
    const bool waits = std::ranges::any_of(program.transitionsOf(state),
                                           [](const TransitionCode& transition) { return transition.after != none; });
    code.memberSlot =
        addSlot(program, {Member, expr::Base::Unit, state}, program.machine.states[code.id].rule.each != Each());
    code.enteredSlot = addSlot(program, {EnteredAt, expr::Base::Number, state}, code.isTimed || waits);
    if (isHistory(code.kind))
        layOutHistory(program, state);
    for (int index = code.transitions.first; index < code.transitions.end(); ++index) {
        TransitionCode& transition = program.transitions[index];
        transition.heldSlot = addSlot(program, {HeldSince, expr::Base::Number, index}, transition.heldFor != none);
        transition.delaySlot = addSlot(program, {Delay, expr::Base::Number, index}, transition.after != none);
        transition.firedSlot = addSlot(program, {FiredAt, expr::Base::Number, index}, transition.cooldown != none);
    }
}

} // namespace

void layOutMemory(Program& program) {
    for (int state = 0; state < countOf(program.states); ++state) {
        const bool hasOneActiveChild = !program.isLeaf(state) && program.states[state].kind != StateKind::Parallel;
        program.states[state].childSlot = addSlot(program, {Child, stateType, state}, state == 0 || hasOneActiveChild);
    }
    layOutData(program);
    for (int state = 0; state < countOf(program.states); ++state)
        layOutState(program, state);
    program.memorySize = countOf(program.layout);
    if (program.machine.rules == RuleSet::Scxml)
        program.queueSlot = std::exchange(program.memorySize, program.memorySize + program.queueSize());
}

const Datum* Program::datumOf(const Slot& slot) const {
    switch (slot.kind) {
    case Parameter: return &parameters[slot.subject];
    case Variable: return &variables[slot.subject];
    case Received:
    case Arriving: return &eventValues[slot.subject];
    case Child:
    case Pending:
    case Member:
    case History:
    case EnteredAt:
    case HeldSince:
    case Delay:
    case FiredAt: break;
    }
    return nullptr;
}

Value Program::blank(const Slot& slot) {
    return slot.type == expr::Base::Number ? Value::ofNumber(never) : Value();
}

} // namespace sandtable::engine
