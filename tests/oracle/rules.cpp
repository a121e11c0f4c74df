// How a machine starts and thinks.

#include "oracle/interpreter.h"

#include "base/lists.h"

namespace sandtable::oracle {

Interpreter::Interpreter(const MachineScope& scope, Game& game)
    : m_machine(scope.machine()), m_curves(scope.curves()), m_game(game) {
    forEachSource(m_machine, [&](const Site& site, const QString& source) {
        if (!source.isEmpty())
            m_trees[{site.item.part, site.item.id, site.field, site.line}] = scope.check(site, source).tree;
    });
    for (int index = countOf(m_machine.functions); index < scope.functions().size(); ++index)
        for (const auto& [field, source] : sourcesOf(scope.functions()[index]))
            m_trees[{Part::Function, index, field, 0}] = scope.check({{Part::Function, index}, field}, source).tree;
    for (const Declaration& declaration : m_machine.parameters + m_machine.variables)
        m_values[declaration.name] = initialValue(scope, declaration);
    for (const Event& event : m_machine.events)
        for (const Declaration& parameter : event.parameters)
            m_values[event.name + '.' + parameter.name] = initialValue(scope, parameter);
}

void Interpreter::start() {
    enter(rootState);
    enterDefault(rootState);
    leaveChoices();
}

void Interpreter::think(Milliseconds now) {
    if (m_hasEnded)
        return;
    m_now = now;
    m_dt = toSeconds(now - std::exchange(m_thoughtAt, now).value_or(now));
    sense();
    decide(rootState);
    for (const Chosen& chosen : m_think.chosen)
        fire(chosen);
    if (!m_hasEnded)
        act();
    retireEvents();
}

QStringList Interpreter::active() const {
    QStringList names;
    for (const StateId id : activeFrom(rootState))
        if (id != rootState && state(id).children.isEmpty())
            names << state(id).name;
    return names;
}

/// Without histories, which are never active.
QList<StateId> Interpreter::childrenOf(StateId id) const {
    QList<StateId> children = state(id).children;
    children.removeIf([&](StateId child) { return isHistory(state(child).kind); });
    return children;
}

QList<StateId> Interpreter::activeChildren(StateId id) const {
    QList<StateId> children = state(id).children;
    children.removeIf([&](StateId child) { return !m_active.contains(child); });
    return children;
}

/// The state and all that is active inside it, in document order.
QList<StateId> Interpreter::activeFrom(StateId id) const {
    QList<StateId> all{id};
    for (const StateId child : activeChildren(id))
        all += activeFrom(child);
    return all;
}

bool Interpreter::isDone(StateId id) const {
    if (state(id).kind == StateKind::Parallel)
        return !childrenOf(id).isEmpty() && std::ranges::all_of(childrenOf(id), [&](StateId in) { return isDone(in); });
    return std::ranges::any_of(activeChildren(id), [&](StateId in) { return state(in).kind == StateKind::Final; });
}

// 1. Sense

void Interpreter::sense() {
    m_think = {};
    senseEvents();
    const QList<StateId> states = activeFrom(rootState);
    std::for_each(states.rbegin(), states.rend() - 1, [&](StateId id) { judge(id); });
    for (const StateId id : states) {
        for (const TransitionId transition : state(id).transitions) {
            Period& period = m_periods[transition];
            const Milliseconds multiples = (m_now - *m_enteredAt[id]) / period.length;
            if (std::exchange(period.multiples, multiples) < multiples)
                m_think.periodsDue << transition;
            if (m_machine.transitions[transition].heldFor.isEmpty())
                continue;
            if (!holds(Part::Transition, transition, Field::When))
                m_heldSince[transition].reset();
            else if (!m_heldSince[transition])
                m_heldSince[transition] = m_now;
        }
    }
}

// 2. Decide

void Interpreter::decide(StateId id) {
    for (const TransitionId candidate : state(id).transitions) {
        const Transition& transition = m_machine.transitions[candidate];
        Claims claims;
        if (!isEnabled(candidate) || !(holdsInPlace(transition) || areAvailable(transition, claims)))
            continue;
        m_game.note("every holds", !transition.every.isEmpty());
        m_think.enabling << transition.on;
        if (holdsInPlace(transition)) {
            m_game.note("arrival used by holding", isKept(transition.on));
            m_think.firedOrHeld << transition.on;
            break;
        }
        m_think.chosen << Chosen{.source = id, .transition = candidate, .claims = claims};
        if (!transition.isReaction())
            return;
    }
    if (state(id).kind == StateKind::Priority && decideRule(id))
        return;
    if (state(id).kind == StateKind::Sequence && decideStep(id))
        return;
    for (const StateId child : activeChildren(id))
        decide(child);
}

bool Interpreter::isEnabled(TransitionId id) {
    const Transition& transition = m_machine.transitions[id];
    return (transition.on.isEmpty() || m_think.visible.contains(transition.on)) &&
           (transition.heldFor.isEmpty()
                ? holds(Part::Transition, id, Field::When)
                : m_heldSince[id] && hasPassed(m_heldSince[id], Part::Transition, id, Field::HeldFor)) &&
           (transition.after.isEmpty() || m_now >= m_dueAt[id]) &&
           (transition.every.isEmpty() || m_think.periodsDue.contains(id)) &&
           hasPassed(m_firedAt[id], Part::Transition, id, Field::Cooldown);
}

bool Interpreter::holdsInPlace(const Transition& transition) const {
    if (transition.isReaction() || transition.restart || !isInside(m_machine, transition.target, transition.source))
        return false;
    const State& target = state(transition.target);
    return m_active.contains(isHistory(target.kind) ? target.parent : transition.target);
}

/// The state whose inside a transition leaves and enters.
StateId Interpreter::stateAround(const Transition& transition) const {
    StateId around = transition.source;
    while (!isInside(m_machine, transition.target, around) || state(around).kind == StateKind::Parallel)
        around = state(around).parent;
    return around;
}

// 3. Fire

void Interpreter::fire(const Chosen& chosen) {
    const bool wasLeft = !m_active.contains(chosen.source) || m_think.entered.contains(chosen.source);
    if (wasLeft)
        return;
    if (chosen.transition != noId) {
        m_toClaim = chosen.claims;
        take(chosen.transition);
    } else {
        leaveInside(chosen.source);
        enterPicked(chosen);
    }
    leaveChoices();
}

void Interpreter::take(TransitionId id) {
    const Transition& transition = m_machine.transitions[id];
    m_game.log << QString("fire %1").arg(id);
    m_firedAt[id] = m_now;
    m_think.firedOrHeld << transition.on;
    if (transition.isReaction()) {
        run(Part::Transition, id, Field::Do);
        return;
    }
    const StateId around = stateAround(transition);
    leaveInside(around);
    run(Part::Transition, id, Field::Do);
    enterToward(around, transition.target, transition.restart);
}

void Interpreter::leaveChoices() {
    for (const StateId id : activeFrom(rootState)) {
        if (state(id).kind != StateKind::Choice)
            continue;
        take(*std::ranges::find_if(state(id).transitions, [&](TransitionId way) {
            return holds(Part::Transition, way, Field::When) && areAvailable(m_machine.transitions[way], m_toClaim);
        }));
        leaveChoices();
        return;
    }
}

void Interpreter::leaveInside(StateId id) {
    QList<StateId> children = activeChildren(id);
    std::ranges::reverse(children);
    for (const StateId child : children) {
        m_lastActive[child] = activeFrom(child);
        m_bookmarks[child] = bookmarkOf(child);
        leaveInside(child);
        cancelTask(child);
        run(Part::State, child, Field::Exit);
        giveClaimBack(child);
        m_active.remove(child);
        m_game.log << "leave " + state(child).name;
    }
}

/// Only the state itself.
void Interpreter::enter(StateId id) {
    m_active << id;
    m_think.entered << id;
    m_enteredAt[id] = m_now;
    takeClaim(id);
    m_game.log << "enter " + state(id).name;
    m_enteredFor[{id, literalText(m_members[id])}] = m_now;
    m_work[id] = {};
    run(Part::State, id, Field::Enter);
    beginWork(id);
    for (const TransitionId transition : state(id).transitions) {
        m_heldSince[transition].reset();
        m_dueAt[transition] = m_now + toMilliseconds(number(Part::Transition, transition, Field::After));
        const Milliseconds period = toMilliseconds(number(Part::Transition, transition, Field::Every));
        m_periods[transition] = {std::max<Milliseconds>(period, 1)};
    }
    if (state(id).kind == StateKind::Final)
        reportDone(state(id).parent);
}

/// What is inside a state that has just been entered, when no target lies there.
void Interpreter::enterDefault(StateId id, bool mayResume) {
    if (state(id).kind == StateKind::Priority) {
        enterPicked(pick(id, {}, false));
        return;
    }
    const StateId first = childToStartIn(id, mayResume);
    for (const StateId child : childrenOf(id)) {
        if (state(id).kind == StateKind::Parallel || child == first) {
            enter(child);
            enterDefault(child);
        }
    }
}

void Interpreter::enterPicked(const Chosen& chosen) {
    const Pick& pick = chosen.pick;
    m_toClaim.insert(chosen.claims);
    m_members[pick.rule] = pick.member;
    enter(pick.rule);
    enterDefault(pick.rule);
}

/// `from` is active, and nothing inside it is.
void Interpreter::enterToward(StateId from, StateId target, bool restarts) {
    if (isHistory(state(target).kind) && state(target).parent == from) {
        restore(target);
        return;
    }
    for (const StateId child : childrenOf(from)) {
        if (isInside(m_machine, target, child)) {
            enter(child);
            enterToward(child, target, restarts);
        } else if (child == target || state(from).kind == StateKind::Parallel) {
            enter(child);
            enterDefault(child, !restarts || child != target);
        }
    }
}

void Interpreter::restore(StateId history) {
    const StateId parent = state(history).parent;
    const QList<StateId> remembered = m_lastActive[parent];
    const auto isChoice = [&](StateId id) { return state(id).kind == StateKind::Choice; };
    if (!remembered.isEmpty() && std::ranges::none_of(remembered, isChoice))
        reenter(parent, remembered, state(history).kind == StateKind::DeepHistory);
    else if (state(history).initial != noId)
        enterToward(parent, state(history).initial);
    else
        enterDefault(parent, false);
}

void Interpreter::reenter(StateId id, const QList<StateId>& remembered, bool isDeep) {
    for (const StateId child : childrenOf(id)) {
        if (!remembered.contains(child))
            continue;
        enter(child);
        if (isDeep && state(child).kind != StateKind::Priority && state(child).kind != StateKind::Sequence)
            reenter(child, remembered, isDeep);
        else
            enterDefault(child);
    }
}

void Interpreter::reportDone(StateId id) {
    if (id == rootState) {
        m_hasEnded = true;
        return;
    }
    // One that nothing ever waits for would only fill the log of ignored events.
    const QString event = doneEvent(state(id).name);
    const auto waits = [&](TransitionId transition) { return m_machine.transitions[transition].on == event; };
    if (std::ranges::any_of(allTransitions(m_machine), waits))
        sendToItself(event);
    if (const StateId parent = state(id).parent; state(parent).kind == StateKind::Parallel && isDone(parent))
        reportDone(parent);
}

// 4. Act

void Interpreter::act() {
    for (const StateId id : activeFrom(rootState)) {
        const bool isOver = childrenOf(id).isEmpty() && outcomeOf(id) != Outcome::None;
        m_game.note("do stopped by an outcome", isOver && !state(id).act.isEmpty());
        if (!isOver && (!m_think.entered.contains(id) || isRule(m_machine, id)))
            run(Part::State, id, Field::Do);
    }
}

} // namespace sandtable::oracle
