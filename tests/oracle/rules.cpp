// How a machine starts and thinks.

#include "oracle/interpreter.h"

#include "base/lists.h"

namespace sandtable::oracle {

Interpreter::Interpreter(const MachineScope& scope, Game& game) : m_machine(scope.machine()), m_game(game) {
    forEachSource(m_machine, [&](const Site& site, const QString& source) {
        if (!source.isEmpty())
            m_trees[{site.item.part, site.item.id, site.field, site.line}] = scope.check(site, source).tree;
    });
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
    sense();
    decide(rootState);
    for (const Chosen& chosen : m_think.chosen)
        fire(chosen);
    if (!m_hasEnded)
        act();
    for (const QString& event : m_think.visible - m_think.used)
        m_game.log << "ignore " + event;
}

bool Interpreter::send(const QString& event, const Values& values) {
    for (int index = 0; index < values.size(); ++index)
        m_arrivedValues[event + '.' + findNamed(m_machine.events, event)->parameters[index].name] = values[index];
    const bool isNew = !m_arrived.contains(event);
    m_arrived << event;
    return isNew;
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
    m_think = {.visible = std::exchange(m_arrived, {})};
    m_values.insert(m_arrivedValues);
    for (const StateId id : activeFrom(rootState)) {
        for (const TransitionId transition : state(id).transitions) {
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
        if (!isEnabled(candidate))
            continue;
        m_think.used << transition.on;
        if (holdsInPlace(transition))
            break;
        m_think.chosen << Chosen{id, candidate};
        if (!transition.isReaction())
            return;
    }
    if (state(id).kind == StateKind::Priority && decideRule(id))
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
           hasPassed(m_firedAt[id], Part::Transition, id, Field::Cooldown);
}

bool Interpreter::holdsInPlace(const Transition& transition) const {
    if (transition.isReaction() || transition.restart || !isInside(m_machine, transition.target, transition.source))
        return false;
    const State& target = state(transition.target);
    return m_active.contains(isHistory(target.kind) ? target.parent : transition.target);
}

/// Returns whether a switch was chosen.
bool Interpreter::decideRule(StateId priority) {
    const StateId rule = activeChildren(priority).first();
    const bool isBusy = !isDone(rule) && !state(rule).rule.busy.isEmpty() && holds(Part::State, rule, Field::Busy);
    const bool isSpent = isDone(rule) || (state(rule).rule.repeat && !isBusy);
    const Pick current = isSpent ? Pick() : Pick{rule, m_members[rule]};
    const Pick winner = pick(priority, current, isBusy);
    if (winner != current)
        m_think.chosen << Chosen{.source = priority, .pick = winner};
    return winner != current;
}

Interpreter::Pick Interpreter::pick(StateId priority, const Pick& current, bool isBusy) {
    Pick winner;
    double best = 0;
    for (const StateId rule : childrenOf(priority)) {
        const Literal ownMember = m_members[rule];
        for (const Pick& entrant : entrants(rule, current, isBusy)) {
            m_members[rule] = entrant.member;
            if (!competes(rule, entrant == current, isBusy))
                continue;
            double score = number(Part::State, rule, Field::Score);
            if (entrant == current)
                score = orZero(score + number(Part::State, priority, Field::Margin));
            if (winner.rule == noId || score > best) {
                winner = entrant;
                best = score;
            }
        }
        m_members[rule] = ownMember;
    }
    return winner;
}

/// The rule once, or once for each member. A busy rule keeps its member, even one that has left the group.
QList<Interpreter::Pick> Interpreter::entrants(StateId rule, const Pick& current, bool isBusy) {
    if (state(rule).rule.each.in.isEmpty())
        return {Pick{rule}};
    QList<Pick> all;
    if (isBusy && rule == current.rule)
        all << current;
    if (!isBusy || state(rule).rule.urgent)
        for (const Literal& member : m_game.members(*value({{Part::State, rule}, Field::Each})))
            if (!all.contains(Pick{rule, member}))
                all << Pick{rule, member};
    return all;
}

bool Interpreter::competes(StateId rule, bool isCurrent, bool isBusy) {
    if (isCurrent)
        return isBusy || holds(Part::State, rule, Field::When);
    return (!isBusy || state(rule).rule.urgent) && holds(Part::State, rule, Field::When) &&
           hasPassed(m_enteredAt[rule], Part::State, rule, Field::Cooldown);
}

// 3. Fire

void Interpreter::fire(const Chosen& chosen) {
    const bool wasLeft = !m_active.contains(chosen.source) || m_think.entered.contains(chosen.source);
    if (wasLeft)
        return;
    if (chosen.transition != noId) {
        take(chosen.transition);
    } else {
        leaveInside(chosen.source);
        enterRule(chosen.pick);
    }
    leaveChoices();
}

void Interpreter::take(TransitionId id) {
    const Transition& transition = m_machine.transitions[id];
    m_game.log << QString("fire %1").arg(id);
    m_firedAt[id] = m_now;
    if (transition.isReaction()) {
        run(Part::Transition, id, Field::Do);
        return;
    }
    StateId around = transition.source;
    while (!isInside(m_machine, transition.target, around) || state(around).kind == StateKind::Parallel)
        around = state(around).parent;
    leaveInside(around);
    run(Part::Transition, id, Field::Do);
    enterToward(around, transition.target);
}

void Interpreter::leaveChoices() {
    for (const StateId id : activeFrom(rootState)) {
        if (state(id).kind != StateKind::Choice)
            continue;
        take(*std::ranges::find_if(state(id).transitions,
                                   [&](TransitionId way) { return holds(Part::Transition, way, Field::When); }));
        leaveChoices();
        return;
    }
}

void Interpreter::leaveInside(StateId id) {
    QList<StateId> children = activeChildren(id);
    std::ranges::reverse(children);
    for (const StateId child : children) {
        m_lastActive[child] = activeFrom(child);
        leaveInside(child);
        run(Part::State, child, Field::Exit);
        m_active.remove(child);
        m_game.log << "leave " + state(child).name;
    }
}

/// Only the state itself.
void Interpreter::enter(StateId id) {
    m_active << id;
    m_think.entered << id;
    m_enteredAt[id] = m_now;
    m_game.log << "enter " + state(id).name;
    run(Part::State, id, Field::Enter);
    for (const TransitionId transition : state(id).transitions) {
        m_heldSince[transition].reset();
        m_dueAt[transition] = m_now + toMilliseconds(number(Part::Transition, transition, Field::After));
    }
    if (state(id).kind == StateKind::Final)
        reportDone(state(id).parent);
}

/// What is inside a state that has just been entered, when no target lies there.
void Interpreter::enterDefault(StateId id) {
    if (state(id).kind == StateKind::Priority) {
        enterRule(pick(id, {}, false));
        return;
    }
    for (const StateId child : childrenOf(id)) {
        if (state(id).kind == StateKind::Parallel || child == initialChild(m_machine, id)) {
            enter(child);
            enterDefault(child);
        }
    }
}

void Interpreter::enterRule(const Pick& pick) {
    m_members[pick.rule] = pick.member;
    enter(pick.rule);
    enterDefault(pick.rule);
}

/// `from` is active, and nothing inside it is.
void Interpreter::enterToward(StateId from, StateId target) {
    if (isHistory(state(target).kind) && state(target).parent == from) {
        restore(target);
        return;
    }
    for (const StateId child : childrenOf(from)) {
        if (isInside(m_machine, target, child)) {
            enter(child);
            enterToward(child, target);
        } else if (child == target || state(from).kind == StateKind::Parallel) {
            enter(child);
            enterDefault(child);
        }
    }
}

void Interpreter::restore(StateId history) {
    const StateId parent = state(history).parent;
    const QList<StateId> remembered = m_lastActive[parent];
    const auto isChoice = [&](StateId id) { return state(id).kind == StateKind::Choice; };
    if (!remembered.isEmpty() && std::ranges::none_of(remembered, isChoice))
        resume(parent, remembered, state(history).kind == StateKind::DeepHistory);
    else if (state(history).initial != noId)
        enterToward(parent, state(history).initial);
    else
        enterDefault(parent);
}

void Interpreter::resume(StateId id, const QList<StateId>& remembered, bool isDeep) {
    for (const StateId child : childrenOf(id)) {
        if (!remembered.contains(child))
            continue;
        enter(child);
        if (isDeep && state(child).kind != StateKind::Priority)
            resume(child, remembered, isDeep);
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
    if (std::ranges::any_of(allTransitions(m_machine), waits) && !send(event))
        m_game.log << "repeat " + event;
    if (const StateId parent = state(id).parent; state(parent).kind == StateKind::Parallel && isDone(parent))
        reportDone(parent);
}

// 4. Act

void Interpreter::act() {
    for (const StateId id : activeFrom(rootState))
        if (!m_think.entered.contains(id) || isRule(m_machine, id))
            run(Part::State, id, Field::Do);
}

} // namespace sandtable::oracle
