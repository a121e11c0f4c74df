#include "edits/comparison.h"

#include "base/tr.h"
#include "edits/wording.h"

#include <map>

namespace sandtable::edits {
namespace {

/// Where entering a state ends up, as far as initial states decide that.
StateId landingOf(const Machine& machine, StateId state) {
    for (StateId next = state; next != noId;) {
        state = next;
        const StateId named = machine.states[state].initial;
        const bool startsDeep = machine.rules == RuleSet::Scxml && isInside(machine, named, state) &&
                                machine.states[state].kind == StateKind::Plain;
        next = startsDeep ? named : initialChild(machine, state);
    }
    return state;
}

bool hasChildOfKind(const Machine& machine, StateId state, StateKind kind) {
    return std::ranges::any_of(machine.states[state].children,
                               [&](StateId child) { return machine.states[child].kind == kind; });
}

/// The state of which it is a region, rule or step. Regions within a region that only `machine` has count as the outer
/// state's, since they are all active together either way; and likewise steps within a step.
StateId stackOf(const Machine& machine, const Machine& other, StateId state) {
    const auto nests = [&](const State& inner) {
        return (inner.kind == StateKind::Parallel || inner.kind == StateKind::Sequence) &&
               inner.kind == machine.states[inner.parent].kind;
    };
    StateId parent = machine.states[state].parent;
    while (!other.states.contains(parent) && nests(machine.states[parent]))
        parent = machine.states[parent].parent;
    const bool isStacked = traitsOf(machine.states[parent].kind).stacksChildren;
    return isStacked && !isHistory(machine.states[state].kind) ? parent : noId;
}

/// Where a history that is not deep puts a machine that left `parent` from `state`.
StateId restoredFor(const Machine& machine, StateId parent, StateId state) {
    while (machine.states[state].parent != parent)
        state = machine.states[state].parent;
    return landingOf(machine, state);
}

/// What a state stops or begins to be as a child of this kind.
QString roleText(StateKind stack, bool begins) {
    if (stack == StateKind::Parallel)
        return begins ? Tr::tr("%1 will be active whenever “%2” is.")
                      : Tr::tr("%1 will no longer be active whenever “%2” is.");
    if (stack == StateKind::Sequence)
        return begins ? Tr::tr("%1 will be among the steps of “%2”.")
                      : Tr::tr("%1 will no longer be among the steps of “%2”.");
    return begins ? Tr::tr("%1 will compete among the rules of “%2”.")
                  : Tr::tr("%1 will no longer compete among the rules of “%2”.");
}

} // namespace

bool isOnlyAround(const Machine& machine, const Machine& other, StateId state) {
    return !other.states.contains(state) && std::ranges::any_of(machine.states[state].children, [&](StateId child) {
        return other.states.contains(child);
    });
}

bool leadsToState(const Reference& use) {
    return use.key == u"to" || use.key == u"initial" || use.key == u"alsoTo" || use.key == u"alsoInitial";
}

bool isBlank(const State& state) {
    return state.children.isEmpty() && state.transitions.isEmpty() && state.machine.isEmpty() &&
           (state.enter + state.act + state.exit).isEmpty() && !state.hasOutcomeKeys() && state.claim.isEmpty();
}

Comparison::Comparison(const Machine& before, const Machine& after, const References& references, int machine)
    : m_before(before), m_after(after), m_states(statesInside(before)) {
    m_states.removeIf([&](StateId state) { return !after.states.contains(state); });
    for (const TransitionId id : allTransitions(before))
        m_arrowsTo.insert(before.transitions[id].target, id);
    for (const Reference& use : references.all()) {
        const Location& at = use.location;
        const bool isHere = at.area == Area::Machine && at.index == machine;
        if (isHere && at.item.part == Part::Transition && use.symbol.sort == Sort::Word) {
            if (use.symbol.name == u"timeInState")
                m_usingTimeInState << at.item.id;
            else if (use.symbol.name == u"succeeded" || use.symbol.name == u"failed")
                m_usingOutcome << at.item.id;
        }
        if (use.symbol.sort != Sort::State || use.symbol.owner != machine || use.role != Role::Use ||
            at.area == Area::Accepted)
            continue;
        const StateId state = use.symbol.index;
        if (use.key == u"on")
            m_awaited << state;
        else if (use.key == u"force")
            m_forced << state;
        else if (!leadsToState(use))
            m_watched << state;
        else if (!isHere || use.key.startsWith(u"also") ||
                 (use.key == u"initial" && before.states[state].parent != at.item.id))
            m_namedTargets << state;
    }
}

Consequences Comparison::run() {
    for (const StateId state : statesInside(m_before))
        if (isOnlyAround(m_before, m_after, state))
            ungrouped(state);
    lostArrows();
    lostToSteps();
    compareRoles();
    bool keepsKinds = true;
    for (const StateId state : std::as_const(m_states)) {
        const StateKind kind = m_after.states[state].kind;
        compareDone(state);
        compareNumbers(state);
        compareResuming(state);
        if (kind != m_before.states[state].kind) {
            keepsKinds = false;
            changedKind(state);
            continue;
        }
        if (hasMoved(state))
            moved(state);
        if (kind == StateKind::Parallel || kind == StateKind::Sequence)
            compareOrder(state);
        else if (kind == StateKind::Final)
            compareFinal(state);
    }
    // Where a state of another kind starts, and what is remembered of it, follows from that kind.
    if (keepsKinds) {
        compareStarts();
        for (const StateId state : std::as_const(m_states))
            if (isHistory(m_after.states[state].kind))
                compareHistory(state);
    }
    return m_found;
}

QString Comparison::name(StateId state) const {
    return (m_before.states.contains(state) ? m_before : m_after).states[state].name;
}

QString Comparison::arrow(TransitionId transition) const {
    const QString trigger = triggerText(m_before.transitions[transition]);
    return "“" + describe(m_before, {Part::Transition, transition}) + "”" +
           (trigger.isEmpty() ? "" : " (" + trigger + ')');
}

QString Comparison::names(const QList<StateId>& states) const {
    QStringList all;
    for (const StateId state : states)
        all << name(state);
    return listed(all);
}

StateId Comparison::parentInBoth(const Machine& machine, StateId state) const {
    do
        state = machine.states[state].parent;
    while (!isInBoth(state));
    return state;
}

void Comparison::compareStarts() {
    // Others are only ever entered on the way to a state inside them, or to where one of these starts.
    QSet<StateId> entered = m_namedTargets;
    entered << rootState;
    for (const TransitionId id : allTransitions(m_after))
        entered << m_after.transitions[id].target;
    for (const StateId state : std::as_const(m_states)) {
        const State& own = m_after.states[state];
        if (stackOf(m_after, m_before, state) != noId || isHistory(own.kind))
            entered << state << own.parent;
        if (own.kind == StateKind::History)
            entered +=
                QSet<StateId>(m_after.states[own.parent].children.begin(), m_after.states[own.parent].children.end());
    }
    QSet<std::pair<StateId, StateId>> told;
    for (const StateId state : QList{rootState} + m_states) {
        const StateId was = landingOf(m_before, state);
        const StateId now = landingOf(m_after, state);
        if (was == now || !entered.contains(state) || told.contains({was, now}))
            continue;
        told.insert({was, now});
        const bool isFilled = isInside(m_after, now, was) && isBlank(m_after.states[now]);
        const bool isEmptied = isInside(m_before, was, now) && (isBlank(m_before.states[was]) || !isInBoth(was));
        if (now == rootState)
            say(Tr::tr("The machine will have no states."), true);
        else if (state == rootState)
            say(Tr::tr("The machine will start in “%1” instead of “%2”.").arg(name(now), name(was)),
                isFilled || isEmptied);
        else
            say(Tr::tr("Entering “%1” will end up in “%2” instead of “%3”.").arg(name(state), name(now), name(was)),
                isFilled || isEmptied);
    }
}

void Comparison::compareRoles() {
    std::map<std::pair<StateId, StateId>, QList<StateId>> changed;
    for (const StateId state : std::as_const(m_states))
        if (const std::pair stacks{stackOf(m_before, m_after, state), stackOf(m_after, m_before, state)};
            stacks.first != stacks.second)
            changed[stacks] << state;
    for (const auto& [stacks, states] : changed) {
        const auto [from, to] = stacks;
        const bool areDragged = hasMoved(states.first());
        const bool followKind = !areDragged && isInBoth(m_before.states[states.first()].parent) &&
                                isInBoth(m_after.states[states.first()].parent);
        const bool areBlank =
            std::ranges::all_of(states, [&](StateId state) { return isBlank(m_before.states[state]); });
        if (from != noId)
            say(roleText(m_before.states[from].kind, false).arg(names(states), name(from)),
                followKind || (areDragged && (areBlank || m_before.states[from].kind == StateKind::Sequence)));
        if (to != noId)
            say(roleText(m_after.states[to].kind, true).arg(names(states), name(to)), followKind || areDragged);
    }
    for (const StateId state : statesInside(m_before))
        if (const StateId stack = m_before.states[state].parent;
            isInBoth(stack) && m_before.states[stack].kind != StateKind::Plain && !isInBoth(state) &&
            !isOnlyAround(m_before, m_after, state))
            say(Tr::tr("“%1” will go on without “%2”.").arg(name(stack), name(state)), true);
}

void Comparison::compareOrder(StateId stack) {
    const auto orderIn = [&](const Machine& machine) {
        QList<StateId> states = statesInside(machine, stack);
        states.removeIf([&](StateId state) {
            return !isInBoth(state) || stackOf(m_before, m_after, state) != stack ||
                   stackOf(m_after, m_before, state) != stack;
        });
        return states;
    };
    const QList<StateId>& was = m_before.states[stack].children;
    const QList<StateId>& now = m_after.states[stack].children;
    if (was == now || orderIn(m_before) == orderIn(m_after))
        return;
    const bool areSteps = m_after.states[stack].kind == StateKind::Sequence;
    say((areSteps ? Tr::tr("The steps of “%1” will run in another order: %2.")
                  : Tr::tr("The regions of “%1” will run in another order: %2."))
            .arg(name(stack), names(orderIn(m_after))),
        areSteps && std::ranges::is_permutation(was, now));
}

void Comparison::compareHistory(StateId history) {
    const StateId parent = m_before.states[history].parent;
    if (const StateId now = m_after.states[history].parent; now != parent) {
        say(now == rootState
                ? Tr::tr("The history “%1” will have no state around it to remember.").arg(name(history))
                : Tr::tr("The history “%1” will remember where “%2” was left.").arg(name(history), name(now)));
        return;
    }
    if (m_before.states[history].kind == StateKind::DeepHistory || m_before.states[parent].kind != StateKind::Plain)
        return;
    for (const StateId state : statesInside(m_before, parent)) {
        const State& own = m_before.states[state];
        if (!own.children.isEmpty() || traitsOf(own.kind).isTransient || !isInside(m_after, state, parent))
            continue;
        const StateId was = restoredFor(m_before, parent, state);
        if (const StateId now = restoredFor(m_after, parent, state); now != was) {
            say(Tr::tr("After leaving from “%1”, the history “%2” will go back to “%3” instead of “%4”.")
                    .arg(name(state), name(history), name(now), name(was)));
            return;
        }
    }
}

void Comparison::compareFinal(StateId final) {
    const StateId was = m_before.states[final].parent;
    const StateId now = m_after.states[final].parent;
    const auto isNoticed = [&](const Machine& machine, StateId parent) {
        return m_awaited.contains(parent) || machine.rules == RuleSet::Scxml || isOutcomeNoticed(machine, parent);
    };
    if (was == now)
        return;
    if (was == rootState)
        say(Tr::tr("“%1” will no longer end the machine, but only finish “%2”.").arg(name(final), name(now)));
    else if (now == rootState)
        say(Tr::tr("“%1” will end the whole machine, not just “%2”.").arg(name(final), name(was)));
    else if (isNoticed(m_before, was) || isNoticed(m_after, now))
        say(Tr::tr("“%1” will finish “%2” instead of “%3”.").arg(name(final), name(now), name(was)));
}

void Comparison::compareDone(StateId state) {
    if (m_awaited.contains(state) && hasChildOfKind(m_before, state, StateKind::Final) &&
        !hasChildOfKind(m_after, state, StateKind::Final))
        say(Tr::tr("A transition waits for “%1” to be done, but it will have no final state.").arg(name(state)));
}

bool Comparison::isOutcomeNoticed(const Machine& machine, StateId state) const {
    const State& own = machine.states[state];
    return machine.states[own.parent].kind != StateKind::Plain || own.resume || own.hasOutcomeKeys() ||
           std::ranges::any_of(own.transitions, [this](TransitionId id) { return m_usingOutcome.contains(id); });
}

/// It remembers which of its own children was active.
void Comparison::compareResuming(StateId state) {
    const State& was = m_before.states[state];
    const State& now = m_after.states[state];
    const auto isGroup = [&](StateId child) {
        return isOnlyAround(m_before, m_after, child) || isOnlyAround(m_after, m_before, child);
    };
    if (was.resume && !now.resume)
        say(Tr::tr("“%1” will no longer resume.").arg(now.name));
    else if (was.resume && std::ranges::any_of(was.children + now.children, isGroup))
        say(Tr::tr("“%1” will have other states directly inside it, so it may resume in another place.").arg(now.name));
}

void Comparison::compareNumbers(StateId state) {
    const QList<TransitionId>& transitions = m_before.states[state].transitions;
    if (m_forced.contains(state) && m_after.states[state].transitions.mid(0, transitions.size()) != transitions)
        say(Tr::tr("A test forces a transition of “%1” by its number, and the numbers will change.").arg(name(state)));
}

} // namespace sandtable::edits
