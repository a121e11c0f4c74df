#include "sim/translation.h"

#include "base/lists.h"
#include "sim/events.h"
#include "sim/tasks.h"

namespace sandtable::sim {
namespace {

/// Stands in for a limit that the edit has left alone. Were that to read a variable which has fallen since the claim
/// was taken, it would count as lowered.
const Value neverLowered = Value::ofNumber(-std::numeric_limits<double>::infinity());

int slotAfter(int slot, int places) {
    return slot == none ? none : slot + places;
}

} // namespace

using engine::Slot;
using engine::SlotKind;
using engine::StateCode;
using engine::TransitionCode;

Translation::Translation(const MachineEdit& edit, engine::ConstMemory old, engine::Memory fresh)
    : m_edit(edit), m_from(edit.from), m_to(edit.to), m_same(edit.same), m_old(old), m_new(fresh) {
    values();
    inputs();
    events();
    for (int state = 0; state < countOf(m_to.states); ++state)
        if (const int was = m_same.states.oldOf(state); was != none)
            progress(was, state);
}

std::optional<std::vector<int>> Translation::leaves() const {
    std::vector<int> leaves = engine::activeLeaves(m_from, m_old);
    for (int& leaf : leaves)
        leaf = m_same.states.newOf(leaf);
    return std::ranges::count(leaves, none) > 0 ? std::nullopt : std::optional(leaves);
}

std::vector<int> Translation::lostTasks() const {
    std::vector<int> lost;
    engine::forEachActive(m_from, m_old, [&](int old) {
        const int state = m_same.states.newOf(old);
        if (awaitsTask(m_from, m_old, old) && !(keepsTask(old, state) && engine::isActive(m_to, m_new, state)))
            lost.push_back(m_from.states[old].outcome.task);
    });
    return lost;
}

void Translation::goOn(Milliseconds now) {
    restartTimers(0, static_cast<double>(now));
    engine::forEachActive(m_to, m_new, [&](int state) { restartTimers(state, static_cast<double>(now)); });
    for (int state = 0; state < countOf(m_to.states); ++state) {
        const StateCode& code = m_to.states[state];
        const int old = m_same.states.oldOf(state);
        if (old != none && isHistory(code.kind))
            history(m_from.states[old], code);
        if (const int limit = code.claim.limitSlot; limit != none && m_new[limit] == neverLowered && old != none)
            m_new[limit] = m_old[m_from.states[old].claim.limitSlot];
    }
    if (m_from.queueSlot != none && m_to.queueSlot != none)
        m_new[engine::EventQueue::stoppedSlot(m_to)] = m_old[engine::EventQueue::stoppedSlot(m_from)];
}

void Translation::startAgain() {
    for (int index = 0; index < countOf(m_to.layout); ++index)
        if (const SlotKind kind = m_to.layout[index].kind; kind == SlotKind::Child || kind == SlotKind::HoldsClaim ||
                                                           kind == SlotKind::Resume || kind == SlotKind::ThoughtAt)
            m_new[index] = engine::Program::blank(m_to.layout[index]);
}

void Translation::values() {
    for (int index = 0; index < countOf(m_to.layout); ++index) {
        const Slot& slot = m_to.layout[index];
        if (const int old = counterpartOf(slot); old != none)
            m_new[index] = m_edit.carry(m_old[old], m_from.layout[old].type, slot.type).value_or(m_new[index]);
        else if (slot.kind == SlotKind::Queued && m_same.eventValues.oldOf(slot.subject) == none)
            m_new[index] = m_new[m_to.eventValues[slot.subject].slot];
    }
}

/// What the designer has set stays, unless the input's own value has been edited.
void Translation::inputs() {
    for (int index = 0; index < countOf(m_to.inputs); ++index) {
        const int old = m_same.inputs.oldOf(index);
        if (old == none)
            continue;
        const engine::Datum& was = m_from.inputs[old];
        const Value initial = resolve(*m_edit.before.setup, m_edit.before, was.initial, was.type);
        const expr::Type type = m_to.inputs[index].type;
        if (Value& slot = m_new[m_to.memorySize + index]; m_edit.carry(initial, was.type, type) == slot)
            slot = m_edit.carry(m_old[m_from.memorySize + old], was.type, type).value_or(slot);
    }
}

/// An event that has gained or lost `keep` while it waited arrives once, with its latest values.
void Translation::events() {
    if (m_from.queueSlot != none && m_to.queueSlot != none)
        for (const engine::EventQueue::Waiting& waiting : engine::EventQueue::waitingIn(m_from, m_old))
            queueAgain(waiting);
    for (int event = 0; event < countOf(m_to.events); ++event)
        if (const int old = m_same.events.oldOf(event); old != none &&
                                                        m_from.events[old].isKept() != m_to.events[event].isKept() &&
                                                        arrivalsWaiting(m_from, m_old, old) > 0)
            engine::post(m_to, m_new, event);
}

/// An event that is gone counts as its longest prefix that is left.
void Translation::queueAgain(const engine::EventQueue::Waiting& waiting) {
    const engine::EventCode& was = m_from.events[waiting.event];
    const int successor = m_same.events.newOf(waiting.event);
    const int event = successor == none ? m_to.eventNamed(was.name) : successor;
    if (event == none)
        return;
    const engine::Range declared = m_to.events[event].values;
    std::vector<Value> values(declared.count);
    for (int index = 0; index < declared.count && successor != none; ++index)
        if (const int old = m_same.eventValues.oldOf(declared.first + index); old != none)
            values[index] = m_edit
                                .carry(waiting.values[old - was.values.first], m_from.eventValues[old].type,
                                       m_to.eventValues[declared.first + index].type)
                                .value_or(Value());
    engine::EventQueue(m_to, m_new).push(event, values, waiting.due);
}

/// The innermost states that it remembered, whatever holds them now.
void Translation::history(const StateCode& old, const StateCode& code) {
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

/// Where a state resumes, and what of its outcome, task and claim no longer holds. Carrying over then starts a task
/// that is not running, and takes a claim that is not held.
void Translation::progress(int old, int state) {
    const StateCode& was = m_from.states[old];
    const StateCode& code = m_to.states[state];
    const auto set = [&](int slot, bool truth) {
        if (slot != none)
            m_new[slot] = Value::ofTruth(truth);
    };
    if (was.resumes && code.resumes)
        if (const int child = m_same.states.newOf(m_old[was.resumeSlot].index()); m_to.isInside(child, state))
            m_new[code.resumeSlot] = Value::ofIndex(m_to.childToward(state, child));
    if (was.outcome.standsSlot == none && was.outcome.hasKeys())
        set(code.outcome.standsSlot, engine::outcomeOf(m_to, m_new, state) != engine::Outcome::None);
    if (!keepsTask(old, state))
        for (const int slot :
             {code.outcome.taskSlot, code.outcome.succeededSlot, code.outcome.failedSlot, code.outcome.standsSlot})
            set(slot, false);
    if (code.claim.value == none || !engine::claimOf(m_from, m_old, old))
        return;
    if (was.claim.scope != code.claim.scope || !isUnchanged(was.claim.value, code.claim.value) ||
        m_from.layout[was.claim.valueSlot].type != m_to.layout[code.claim.valueSlot].type)
        set(code.claim.heldSlot, false);
    else if (isUnchanged(was.claim.limit, code.claim.limit))
        m_new[code.claim.limitSlot] = neverLowered;
}

/// A state that has only now become active is entered now. A changed `after`, `lasts` or `timeout` starts afresh,
/// unless the designer can see the state's time.
void Translation::restartTimers(int state, double now) {
    const StateCode& code = m_to.states[state];
    const int old = m_same.states.oldOf(state);
    if (code.enteredSlot != none && !wasActive(old))
        m_new[code.enteredSlot] = Value::ofNumber(now);
    const auto restart = [&](int slot) {
        if (slot != none && wasActive(old) && counterpartOf(m_to.layout[slot]) == none && !m_from.showsTime(old))
            m_new[slot] = Value::ofNumber(m_new[slot].number() + now - m_new[code.enteredSlot].number());
    };
    restart(code.outcome.lasts.slot);
    restart(code.outcome.timeout.slot);
    for (const TransitionCode& transition : m_to.transitionsOf(state))
        restart(transition.after.slot);
}

/// The old slot whose value a new one keeps, or none.
int Translation::counterpartOf(const Slot& slot) const {
    const auto of = [&]<class Code>(const Matching& same, const std::vector<Code>& list, int Code::* member) {
        return same.oldOf(slot.subject) == none ? none : list[same.oldOf(slot.subject)].*member;
    };
    const auto ofTransition = [&](int TransitionCode::* member) {
        return of(m_same.transitions, m_from.transitions, member);
    };
    const auto ofDuration = [&](engine::Duration TransitionCode::* member) {
        if (!stays(slot.subject))
            return none;
        const engine::Duration old = m_from.transitions[m_same.transitions.oldOf(slot.subject)].*member;
        return m_edit.isSameCode(old.node, m_to.durationIn(slot)) ? old.slot : none;
    };
    using enum SlotKind;
    switch (slot.kind) {
    case Variable: return of(m_same.variables, m_from.variables, &engine::Datum::slot);
    case Pending: return of(m_same.events, m_from.events, &engine::EventCode::pendingSlot);
    case Received: return of(m_same.eventValues, m_from.eventValues, &engine::Datum::slot);
    case Arriving: return slotAfter(of(m_same.eventValues, m_from.eventValues, &engine::Datum::slot), 1);
    case HeldSince: return stays(slot.subject) ? ofTransition(&TransitionCode::heldSlot) : none;
    case Delay: return ofDuration(&TransitionCode::after);
    case Period: return ofDuration(&TransitionCode::every);
    case FiredAt: return ofTransition(&TransitionCode::firedSlot);
    case ThoughtAt: return m_from.thoughtAtSlot;
    case ThoughtBeforeAt: return slotAfter(m_from.thoughtAtSlot, 1);
    case Member:
    case EnteredAt:
    case Lasts:
    case Timeout:
    case Succeeded:
    case Failed:
    case OutcomeStands:
    case TaskRuns:
    case HoldsClaim:
    case ClaimValue:
    case ClaimLimit:
    case Resting:
    case RestingMember:
    case RestingSince: return counterpartOfState(slot, m_same.states.oldOf(slot.subject));
    case Waiting:
    case Arrived:
    case OwnSends:
    case JoinedAt:
    case Queued: return counterpartInQueue(slot);
    case Child:
    case History:
    case Resume:
    case Parameter: break;
    }
    return none;
}

int Translation::counterpartOfState(const Slot& slot, int old) const {
    if (old == none)
        return none;
    const StateCode& was = m_from.states[old];
    const auto ofDuration = [&](engine::Duration duration) {
        return wasActive(old) && m_edit.isSameCode(duration.node, m_to.durationIn(slot)) ? duration.slot : none;
    };
    const int resting = was.memberType == m_to.states[slot.subject].memberType ? was.restingSlot : none;
    using enum SlotKind;
    switch (slot.kind) {
    case Member: return was.memberSlot;
    case EnteredAt: return was.enteredSlot;
    case Lasts: return ofDuration(was.outcome.lasts);
    case Timeout: return ofDuration(was.outcome.timeout);
    case Succeeded: return was.outcome.succeededSlot;
    case Failed: return was.outcome.failedSlot;
    case OutcomeStands: return was.outcome.standsSlot;
    case TaskRuns: return wasActive(old) ? was.outcome.taskSlot : none;
    case HoldsClaim: return was.claim.heldSlot;
    case ClaimValue: return was.claim.valueSlot;
    case ClaimLimit: return was.claim.limitSlot;
    case Resting: return resting;
    case RestingMember: return slotAfter(resting, 1 + slot.within);
    case RestingSince: return slotAfter(resting, 1 + slot.length + slot.within);
    // counterpartOf() lists every kind, so the compiler points a new one out.
    default: return none;
    }
}

int Translation::counterpartInQueue(const Slot& slot) const {
    if (slot.kind == SlotKind::Queued) {
        const int value = m_same.eventValues.oldOf(slot.subject);
        for (const engine::EventCode& event : m_from.events)
            if (event.isKept() && value >= event.values.first && value < event.values.end())
                return event.queue.valuesSlot + (value - event.values.first) * slot.length + slot.within;
        return none;
    }
    const int event = m_same.events.oldOf(slot.subject);
    const engine::QueueCode queue = event == none ? engine::QueueCode() : m_from.events[event].queue;
    return slot.kind == SlotKind::Waiting    ? queue.waitingSlot
           : slot.kind == SlotKind::Arrived  ? queue.arrivedSlot
           : slot.kind == SlotKind::OwnSends ? queue.ownSlot
                                             : slotAfter(queue.timesSlot, slot.within);
}

/// Whether a transition was one of the same active state's.
bool Translation::stays(int transition) const {
    const int old = m_same.transitions.oldOf(transition);
    const int source = m_same.states.oldOf(m_to.transitions[transition].source);
    return old != none && wasActive(source) && m_from.transitions[old].source == source;
}

bool Translation::keepsTask(int old, int state) const {
    return state != none && isUnchanged(m_from.states[old].outcome.call, m_to.states[state].outcome.call);
}

} // namespace sandtable::sim
