#include "sim/translation.h"

#include "base/lists.h"
#include "vm/event_queue.h"

namespace sandtable::sim {
namespace {

using engine::Datum;
using engine::Instruction;
using engine::Program;
using engine::Slot;
using engine::SlotKind;
using engine::StateCode;
using engine::TransitionCode;

/// Moves one agent's memory from the layout of one program to that of its edited successor.
class Translation {
public:
    Translation(const MachineEdit& edit, engine::ConstMemory old, engine::Memory fresh)
        : m_edit(edit), m_from(edit.from), m_to(edit.to), m_same(edit.same), m_old(old), m_new(fresh) {}

    /// All but the active states.
    void values() {
        for (int index = 0; index < countOf(m_to.layout); ++index) {
            const Slot& slot = m_to.layout[index];
            if (const int old = counterpartOf(slot); old != none)
                m_new[index] = carry(m_old[old], m_from.layout[old].type, slot.type).value_or(m_new[index]);
        }
    }

    /// What the designer has set stays, unless the input's own value has been edited.
    void inputs() {
        for (int index = 0; index < countOf(m_to.inputs); ++index) {
            const int old = m_same.inputs.oldOf(index);
            if (old == none)
                continue;
            const Datum& was = m_from.inputs[old];
            const Value initial = resolve(*m_edit.before.setup, m_edit.before, was.initial, was.type);
            const expr::Type type = m_to.inputs[index].type;
            if (Value& slot = m_new[m_to.memorySize + index]; carry(initial, was.type, type) == slot)
                slot = carry(m_old[m_from.memorySize + old], was.type, type).value_or(slot);
        }
    }

    void queue() {
        if (m_from.queueSlot != none && m_to.queueSlot != none)
            for (const engine::EventQueue::Waiting& waiting : engine::EventQueue::waitingIn(m_from, m_old))
                queueAgain(waiting);
    }

    /// False if the active states have no counterpart.
    bool states(Milliseconds now, const Revive& revive) {
        std::vector<int> leaves = engine::activeLeaves(m_from, m_old);
        for (int& leaf : leaves)
            leaf = m_same.states.newOf(leaf);
        if (std::ranges::count(leaves, none) > 0 || !revive(leaves)) {
            for (const StateCode& code : m_to.states)
                if (code.childSlot != none)
                    m_new[code.childSlot] = {};
            return false;
        }
        restartTimers(0, static_cast<double>(now));
        engine::forEachActive(m_to, m_new, [&](int state) { restartTimers(state, static_cast<double>(now)); });
        for (int state = 0; state < countOf(m_to.states); ++state)
            if (const int old = m_same.states.oldOf(state); old != none && isHistory(m_to.states[state].kind))
                history(m_from.states[old], m_to.states[state]);
        if (m_from.queueSlot != none && m_to.queueSlot != none)
            m_new[engine::EventQueue::stoppedSlot(m_to)] = m_old[engine::EventQueue::stoppedSlot(m_from)];
        return true;
    }

private:
    bool wasActive(int old) const { return old != none && engine::isActive(m_from, m_old, old); }

    /// The old slot whose value a new one keeps, or none.
    int counterpartOf(const Slot& slot) const {
        const auto of = [&]<class Code>(const Matching& same, const std::vector<Code>& list, int Code::* member) {
            return same.oldOf(slot.subject) == none ? none : list[same.oldOf(slot.subject)].*member;
        };
        const auto ofTransition = [&](int TransitionCode::* member) {
            return of(m_same.transitions, m_from.transitions, member);
        };
        switch (slot.kind) {
        case SlotKind::Variable: return of(m_same.variables, m_from.variables, &Datum::slot);
        case SlotKind::Pending: return of(m_same.events, m_from.events, &engine::EventCode::pendingSlot);
        case SlotKind::Received: return of(m_same.eventValues, m_from.eventValues, &Datum::slot);
        case SlotKind::Arriving: {
            const int received = of(m_same.eventValues, m_from.eventValues, &Datum::slot);
            return received == none ? none : received + 1;
        }
        case SlotKind::Member: return of(m_same.states, m_from.states, &StateCode::memberSlot);
        case SlotKind::EnteredAt: return of(m_same.states, m_from.states, &StateCode::enteredSlot);
        case SlotKind::HeldSince: return stays(slot.subject) ? ofTransition(&TransitionCode::heldSlot) : none;
        case SlotKind::Delay:
            return keepsDelay(slot.subject) ? m_from.transitions[m_same.transitions.oldOf(slot.subject)].after.slot
                                            : none;
        case SlotKind::FiredAt: return ofTransition(&TransitionCode::firedSlot);
        case SlotKind::Child:
        case SlotKind::History:
        case SlotKind::Parameter: break;
        }
        return none;
    }

    /// Whether a transition was one of the same active state's.
    bool stays(int transition) const {
        const int old = m_same.transitions.oldOf(transition);
        const int source = m_same.states.oldOf(m_to.transitions[transition].source);
        return old != none && wasActive(source) && m_from.transitions[old].source == source;
    }

    bool keepsDelay(int transition) const {
        return stays(transition) && isSameCode(m_from.transitions[m_same.transitions.oldOf(transition)].after.node,
                                               m_to.transitions[transition].after.node);
    }

    /// A state that has only now become active is entered now. A changed `after` starts afresh, unless the designer
    /// can see the state's time.
    void restartTimers(int state, double now) {
        const StateCode& code = m_to.states[state];
        const int old = m_same.states.oldOf(state);
        if (code.enteredSlot != none && !wasActive(old))
            m_new[code.enteredSlot] = Value::ofNumber(now);
        if (!wasActive(old) || m_from.states[old].isTimed)
            return;
        for (int index = code.transitions.first; index < code.transitions.end(); ++index)
            if (const int delay = m_to.transitions[index].after.slot; delay != none && !keepsDelay(index))
                m_new[delay] = Value::ofNumber(m_new[delay].number() + now - m_new[code.enteredSlot].number());
    }

    /// Whether two expressions differ at most in what their parts are called.
    bool isSameCode(int old, int now) const {
        if (old == none || now == none)
            return old == now;
        const Instruction& a = m_from.code[old];
        const Instruction& b = m_to.code[now];
        bool isSame = a.op == b.op && a.operation == b.operation && a.word == b.word &&
                      a.operands.count == b.operands.count && isSameSubject(a, b);
        for (int operand = 0; isSame && operand < a.operands.count; ++operand)
            isSame = isSameCode(a.operands.first + operand, b.operands.first + operand);
        return isSame;
    }

    bool isSameSubject(const Instruction& a, const Instruction& b) const {
        using enum engine::Op;
        switch (a.op) {
        case Constant:
            return carry(a.constant, a.type, b.type) == b.constant ||
                   (a.type == expr::Base::Text && b.type == a.type &&
                    m_edit.before.setup->pieceNamed(a.constant) != none &&
                    m_edit.before.setup->pieceNamed(a.constant) == m_edit.after.pieceNamed(b.constant));
        case Parameter: return m_same.parameters.newOf(a.index) == b.index;
        case Variable:
        case Shared: return m_same.variables.newOf(a.index) == b.index;
        case EventValue: return m_same.eventValues.newOf(a.index) == b.index;
        case Input: return m_same.inputs.newOf(a.index) == b.index;
        case Member: return m_same.states.newOf(a.index) == b.index;
        case Language:
            return (a.word != Word::InState && a.word != Word::TimeInState) || m_same.states.newOf(a.index) == b.index;
        case Argument:
        case Operation:
        case Sensor:
        case Locate:
        case Assign:
        case AssignShared:
        case Action:
        case Order:
        case Send:
        case Delay:
        case Cancel: break;
        }
        return true;
    }

    std::optional<Value> carry(Value value, expr::Type oldType, expr::Type type) const {
        return carried(value, {*m_edit.before.setup, m_from, oldType}, {m_edit.after, m_to, type});
    }

    /// An event that is gone counts as its longest prefix that is left.
    void queueAgain(const engine::EventQueue::Waiting& waiting) {
        const engine::EventCode& was = m_from.events[waiting.event];
        const int successor = m_same.events.newOf(waiting.event);
        const int event = successor == none ? m_to.eventNamed(was.name) : successor;
        if (event == none)
            return;
        const engine::Range declared = m_to.events[event].values;
        std::vector<Value> values(declared.count);
        for (int index = 0; index < declared.count && successor != none; ++index)
            if (const int old = m_same.eventValues.oldOf(declared.first + index); old != none)
                values[index] = carry(waiting.values[old - was.values.first], m_from.eventValues[old].type,
                                      m_to.eventValues[declared.first + index].type)
                                    .value_or(Value());
        engine::EventQueue(m_to, m_new).push(event, values, waiting.due);
    }

    /// The innermost states that it remembered, whatever holds them now.
    void history(const StateCode& old, const StateCode& code) {
        if (old.historySlots.count == 0 || m_old[old.historySlots.first].index() == engine::noState)
            return;
        for (int from = old.historySlots.end() - 1; from >= old.historySlots.first; --from) {
            const int state = m_same.states.newOf(m_old[from].index());
            for (int to = code.historySlots.first; to < code.historySlots.end(); ++to)
                if (const int within = m_to.layout[to].within;
                    m_to.isInside(state, within) && m_new[to].index() == engine::noState)
                    m_new[to] = Value::ofIndex(m_to.childToward(within, state));
        }
    }

    const MachineEdit& m_edit;
    const Program& m_from;
    const Program& m_to;
    const Correspondence& m_same;
    engine::ConstMemory m_old;
    engine::Memory m_new;
};

bool spells(const Program& program, Value text) {
    const auto startsAsIt = [&](const Datum& datum) {
        return datum.initial == Literal((*program.texts)[text.index()]);
    };
    const auto isIt = [&](const Instruction& node) {
        return node.op == engine::Op::Constant && node.type == expr::Base::Text && node.constant == text;
    };
    return std::ranges::any_of(program.code, isIt) || std::ranges::any_of(program.parameters, startsAsIt) ||
           std::ranges::any_of(program.variables, startsAsIt);
}

/// The name of a piece follows a rename, unless the machine still uses the old one as a text of its own.
Value carriedText(Value text, const Terms& from, const Terms& to) {
    const int piece = from.setup.pieceNamed(text);
    return piece == none || to.setup.pieceNamed(text) == piece || spells(to.program, text) ? text
                                                                                           : to.setup.pieceNames[piece];
}

} // namespace

std::optional<Value> carried(Value value, const Terms& from, const Terms& to) {
    if (from.type.base != to.type.base)
        return std::nullopt;
    if (to.type.base != expr::Base::Enum)
        return to.type == expr::Base::Text ? carriedText(value, from, to) : value;
    const std::optional<QString> name =
        valueAfterEdit((*from.setup.texts)[value.index()], from.program.enums[from.type.enumIndex],
                       to.program.enums[to.type.enumIndex]);
    return name ? std::optional(Value::ofIndex(to.setup.texts->find(*name))) : std::nullopt;
}

bool translateMemory(const MachineEdit& edit, engine::ConstMemory old, engine::Memory fresh, Milliseconds now,
                     const Revive& revive) {
    Translation translation(edit, old, fresh);
    translation.values();
    translation.inputs();
    translation.queue();
    return !engine::hasStarted(old) || translation.states(now, revive);
}

} // namespace sandtable::sim
