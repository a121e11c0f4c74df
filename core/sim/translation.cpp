#include "sim/translation.h"

#include "base/lists.h"
#include "vm/event_queue.h"

namespace sandtable::sim {
namespace {

using engine::Datum;
using engine::Instruction;
using engine::Program;
using engine::setBit;
using engine::StateCode;
using engine::testBit;
using engine::TransitionCode;

/// Moves one agent's memory from the layout of one program to that of its edited successor.
class Translation {
public:
    Translation(const MachineEdit& edit, engine::ConstMemory old, engine::Memory fresh)
        : m_edit(edit), m_from(edit.from), m_to(edit.to), m_same(edit.same), m_old(old), m_new(fresh) {}

    void variables() {
        for (int index = 0; index < countOf(m_to.variables); ++index)
            if (const int old = m_same.variables.oldOf(index); old != none)
                copyValue(m_from.variables[old], m_from.variables[old].slot, m_to.variables[index],
                          m_to.variables[index].slot);
    }

    /// What the designer has set stays, unless the input's own value has been edited.
    void inputs() {
        for (int index = 0; index < countOf(m_to.inputs); ++index) {
            const int old = m_same.inputs.oldOf(index);
            if (old == none)
                continue;
            const Datum& was = m_from.inputs[old];
            const Value initial = resolve(*m_edit.before.setup, m_edit.before, was.initial, was.type);
            if (carry(initial, was.type, m_to.inputs[index].type) == m_new[m_to.memorySize + index])
                copyValue(was, m_from.memorySize + old, m_to.inputs[index], m_to.memorySize + index);
        }
    }

    void events() {
        for (int index = 0; index < countOf(m_to.eventValues); ++index)
            if (const int old = m_same.eventValues.oldOf(index); old != none)
                for (const int half : {0, 1})
                    copyValue(m_from.eventValues[old], m_from.eventValues[old].slot + half, m_to.eventValues[index],
                              m_to.eventValues[index].slot + half);
        if (m_from.machine.rules != m_to.machine.rules)
            return;
        for (int event = 0; event < countOf(m_to.events); ++event)
            if (const int old = m_same.events.oldOf(event); old != none)
                setBit(m_new, m_to.firstEventBit + event, testBit(m_old, m_from.firstEventBit + old));
        if (m_from.queueSlot != none)
            for (const engine::EventQueue::Waiting& waiting : engine::EventQueue::waitingIn(m_from, m_old))
                queueAgain(waiting);
    }

    /// These outlast their states, and so also a new start.
    void cooldowns() {
        for (int state = 0; state < countOf(m_to.states); ++state)
            if (const int old = m_same.states.oldOf(state); old != none)
                copySlot(m_from.states[old].enteredSlot, m_to.states[state].enteredSlot);
        for (int transition = 0; transition < countOf(m_to.transitions); ++transition)
            if (const int old = m_same.transitions.oldOf(transition); old != none)
                copySlot(m_from.transitions[old].firedSlot, m_to.transitions[transition].firedSlot);
    }

    /// False if the active states have no counterpart.
    bool states(Milliseconds now) {
        const std::optional<std::vector<bool>> active = configuration(0, 0, 0, Loss::Refuse);
        if (!active)
            return false;
        setBit(m_new, m_to.finishedBit, hasFailed());
        for (int state = 0; state < countOf(m_to.states); ++state) {
            const StateCode& code = m_to.states[state];
            const int old = m_same.states.oldOf(state);
            setBit(m_new, state, (*active)[state]);
            if ((*active)[state] && isEnd(code))
                setBit(m_new, m_to.finishedBit, true);
            if ((*active)[state] && code.enteredSlot != none &&
                (!wasActive(old) || m_new[code.enteredSlot].time() == never))
                m_new[code.enteredSlot] = Value::ofIndex(now);
            if (old == none)
                continue;
            copySlot(m_from.states[old].memberSlot, code.memberSlot);
            if (code.memoryBit != none && m_from.states[old].memoryBit != none)
                history(m_from.states[old], code);
        }
        return true;
    }

    /// Arms each running `after` that is new or has changed.
    void timers(Milliseconds now, const Arm& arm) {
        for (int index = 0; index < countOf(m_to.transitions); ++index) {
            const TransitionCode& transition = m_to.transitions[index];
            const int counterpart = m_same.transitions.oldOf(index);
            const TransitionCode old = counterpart == none ? TransitionCode() : m_from.transitions[counterpart];
            const int source = m_same.states.oldOf(transition.source);
            const bool stays = wasActive(source) && old.source == source;
            if (stays)
                copySlot(old.heldSlot, transition.heldSlot);
            if (transition.dueSlot == none || !testBit(m_new, transition.source))
                continue;
            if (stays && isSameCode(old.after, transition.after))
                copySlot(old.dueSlot, transition.dueSlot);
            else if (wasActive(source) && m_from.states[source].enteredSlot != none)
                arm(transition, m_old[m_from.states[source].enteredSlot].time());
            else
                arm(transition, now);
        }
    }

private:
    /// What becomes of a configuration when one of its states is gone.
    enum class Loss { Refuse, KeepTheRest };

    static bool isEnd(const StateCode& state) { return state.kind == StateKind::Final && state.parent == 0; }

    bool wasActive(int old) const { return old != none && testBit(m_old, old); }

    /// Whether it was stopped for running away, and not by a final state.
    bool hasFailed() const {
        const int top = engine::nextBit(m_old, 1, countOf(m_from.states));
        return testBit(m_old, m_from.finishedBit) && (top == countOf(m_from.states) || !isEnd(m_from.states[top]));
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
        default: return true;
        }
    }

    std::optional<Value> carry(Value value, expr::Type oldType, expr::Type type) const {
        return carried(value, {*m_edit.before.setup, m_from, oldType}, {m_edit.after, m_to, type});
    }

    void copySlot(int from, int to) {
        if (from != none && to != none)
            m_new[to] = m_old[from];
    }

    void copyValue(const Datum& old, int from, const Datum& datum, int to) {
        if (from != none && to != none)
            m_new[to] = carry(m_old[from], old.type, datum.type).value_or(m_new[to]);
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

    /// The new states inside `newTop` that stand for the old ones inside `oldTop` whose bits begin at `firstBit`:
    /// the same innermost states, whatever holds them now, and the default inside of what has gained one.
    std::optional<std::vector<bool>> configuration(int oldTop, int firstBit, int newTop, Loss loss) const {
        if (!testBit(m_old, firstBit))
            return std::nullopt;
        std::vector<bool> active(m_to.states.size());
        active[newTop] = true;
        const auto counterpart = [&](int old) {
            const int state = m_same.states.newOf(old);
            return state != none && m_to.isInside(state, newTop) ? state : none;
        };
        const int offset = firstBit - oldTop;
        for (int old = oldTop + 1; old < m_from.states[oldTop].end; ++old) {
            const int end = offset + m_from.states[old].end;
            if (!testBit(m_old, offset + old) || engine::nextBit(m_old, offset + old + 1, end) < end)
                continue;
            if (counterpart(old) == none && loss == Loss::Refuse)
                return std::nullopt;
            int kept = old;
            while (kept != oldTop && counterpart(kept) == none)
                kept = m_from.states[kept].parent;
            if (kept == oldTop)
                return std::nullopt;
            for (int state = counterpart(kept); state != newTop; state = m_to.states[state].parent)
                active[state] = true;
        }
        for (int state = newTop; state < m_to.states[newTop].end; ++state)
            if (active[state] && !complete(state, active))
                return std::nullopt;
        return active;
    }

    bool complete(int state, std::vector<bool>& active) const {
        const StateCode& code = m_to.states[state];
        int count = 0;
        int last = none;
        m_to.forEachChild(state, [&](int child) {
            active[child] = active[child] || code.kind == StateKind::Parallel;
            count += active[child] ? 1 : 0;
            last = child;
        });
        if (count == 0 && last != none)
            active[code.kind == StateKind::Priority ? last : code.initial] = true;
        return code.kind == StateKind::Parallel ||
               (count <= 1 && code.kind != StateKind::Choice && !isHistory(code.kind));
    }

    void history(const StateCode& old, const StateCode& code) {
        if (const auto kept = configuration(old.parent, old.memoryBit, code.parent, Loss::KeepTheRest))
            for (int state = code.parent; state < m_to.states[code.parent].end; ++state)
                setBit(m_new, code.memoryBit + state - code.parent, (*kept)[state]);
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
    return std::ranges::any_of(program.code,
                               [&](const Instruction& node) {
                                   return node.op == engine::Op::Constant && node.type == expr::Base::Text &&
                                          node.constant == text;
                               }) ||
           std::ranges::any_of(program.parameters, startsAsIt) || std::ranges::any_of(program.variables, startsAsIt);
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
                     const Arm& arm) {
    Translation translation(edit, old, fresh);
    translation.variables();
    translation.inputs();
    translation.events();
    translation.cooldowns();
    if (!engine::hasStarted(old))
        return true;
    if (!translation.states(now))
        return false;
    translation.timers(now, arm);
    return true;
}

} // namespace sandtable::sim
