#include "edits/structure.h"

#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "edits/steps.h"

#include <QSet>

namespace sandtable::edits {
namespace {

void detach(Machine& machine, StateId state) {
    State& parent = machine.states.edit(machine.states[state].parent);
    parent.children.removeAll(state);
    if (parent.initial == state)
        parent.initial = noId;
}

void removeTransition(Machine& machine, TransitionId id) {
    machine.states.edit(machine.transitions[id].source).transitions.removeAll(id);
    machine.transitions.remove(id);
    machine.diagram.routes.remove(id);
}

void removeStates(Machine& machine, const QList<StateId>& tops) {
    QSet<StateId> gone;
    for (const StateId top : tops)
        for (const StateId state : statesInside(machine, top) + QList{top})
            gone << state;
    for (const TransitionId id : allTransitions(machine))
        if (gone.contains(machine.transitions[id].source) || gone.contains(machine.transitions[id].target))
            removeTransition(machine, id);
    rewriteFurtherTargets(
        machine, [&](const QString& name) { return gone.contains(findState(machine, name)) ? QString() : name; });
    for (const StateId top : tops)
        detach(machine, top);
    for (const StateId state : gone) {
        machine.states.remove(state);
        machine.diagram.placements.remove(state);
    }
    for (const StateId state : statesInside(machine) + QList{rootState})
        if (gone.contains(machine.states[state].initial))
            machine.states.edit(state).initial = noId;
}

template <class T>
void removeDeclared(QList<T>& list, const QList<Item>& items, Part part) {
    for (int index = countOf(list) - 1; index >= 0; --index)
        if (items.contains({part, index}))
            list.removeAt(index);
}

/// Makes `child` the initial state of `parent`, unless `scxml` rules already lead through it to a state further in.
void keepStart(Machine& machine, StateId parent, StateId child) {
    const StateId named = machine.states[parent].initial;
    if (child == noId || machine.states[parent].kind != StateKind::Plain)
        return;
    if (named == child || (machine.rules == RuleSet::Scxml && isInside(machine, named, child)))
        return;
    machine.states.edit(parent).initial = noId;
    if (initialChild(machine, parent) != child)
        machine.states.edit(parent).initial = child;
}

/// No initial state may have a claim.
void startWithoutClaim(Machine& machine, StateId parent) {
    if (machine.states[initialChild(machine, parent)].claim.isEmpty())
        return;
    const QList<StateId> children = machine.states[parent].children;
    const auto free = std::ranges::find_if(children, [&](StateId child) {
        return machine.states[child].claim.isEmpty() && !isHistory(machine.states[child].kind);
    });
    if (free != children.end())
        setInitial(machine, *free);
}

/// The state inside a group that takes its place as a target.
StateId heirOf(const Machine& machine, StateId group) {
    const State& state = machine.states[group];
    if (machine.rules == RuleSet::Scxml && state.kind == StateKind::Plain && isInside(machine, state.initial, group))
        return state.initial;
    if (const StateId initial = initialChild(machine, group); initial != noId)
        return initial;
    const auto real =
        std::ranges::find_if(state.children, [&](StateId child) { return !isHistory(machine.states[child].kind); });
    return real == state.children.end() ? state.children.first() : *real;
}

void leadElsewhere(Machine& machine, StateId from, StateId to) {
    for (const TransitionId id : allTransitions(machine))
        if (machine.transitions[id].target == from)
            setTarget(machine, id, to);
    for (const StateId id : statesInside(machine) + QList{rootState})
        if (machine.states[id].initial == from)
            machine.states.edit(id).initial = to;
    const QString old = machine.states[from].name;
    const QString next = machine.states[to].name;
    rewriteFurtherTargets(machine, [&](const QString& name) { return name == old ? next : name; });
}

/// An outer state's transitions are looked at first under `game` rules, and last under `scxml` rules.
void handDown(Machine& machine, const QList<TransitionId>& transitions, StateId child) {
    QList<TransitionId> copies;
    for (const TransitionId id : transitions) {
        Transition copy = machine.transitions[id];
        copy.source = child;
        copies << machine.transitions.add(copy);
    }
    QList<TransitionId>& own = machine.states.edit(child).transitions;
    own = machine.rules == RuleSet::Game ? copies + own : own + copies;
}

} // namespace

QString unusedStateName(const Machine& machine, const QString& wanted) {
    const QStringList names = stateNames(machine);
    const QSet<QString> taken(names.begin(), names.end());
    return unusedName(wanted, [&](const QString& name) { return taken.contains(name); });
}

QList<StateId> outermost(const Machine& machine, const QList<StateId>& states) {
    const QSet<StateId> chosen(states.begin(), states.end());
    QList<StateId> tops;
    for (const StateId state : statesInside(machine))
        if (chosen.contains(state) && (tops.isEmpty() || !isInside(machine, state, tops.last())))
            tops << state;
    return tops;
}

bool canMove(const Machine& machine, StateId state, StateId parent) {
    return state != rootState && state != parent && machine.states.contains(parent) &&
           isContainer(machine.states[parent].kind) && !isInside(machine, parent, state);
}

void moveState(Machine& machine, StateId state, StateId parent, int position) {
    // Which child is initial must not change just because the order did.
    const StateId former = machine.states[state].parent;
    const StateId initial = machine.states[parent].kind == StateKind::Plain ? initialChild(machine, parent) : noId;
    detach(machine, state);
    QList<StateId>& children = machine.states.edit(parent).children;
    children.insert(std::min(position, countOf(children)), state);
    machine.states.edit(state).parent = parent;
    if (initial != noId && initialChild(machine, parent) != initial)
        machine.states.edit(parent).initial = initial;
    if (former == parent)
        return;
    if (isStep(machine, state))
        makeSteps(machine, {state});
    if (machine.states[former].kind == StateKind::Sequence && machine.states[former].children.isEmpty())
        setKind(machine, former, StateKind::Plain);
    for (const TransitionId id : allTransitions(machine)) {
        const auto moved = [&](StateId end) { return end == state || isInside(machine, end, state); };
        if (moved(machine.transitions[id].source) != moved(machine.transitions[id].target))
            machine.diagram.routes.remove(id);
    }
}

void moveTransition(Machine& machine, TransitionId id, StateId source, int position) {
    if (machine.transitions[id].source != source)
        machine.diagram.routes.remove(id);
    machine.states.edit(machine.transitions[id].source).transitions.removeAll(id);
    QList<TransitionId>& list = machine.states.edit(source).transitions;
    list.insert(std::min(position, countOf(list)), id);
    machine.transitions.edit(id).source = source;
}

void setTarget(Machine& machine, TransitionId id, StateId target) {
    if (machine.transitions[id].target != target)
        machine.diagram.routes.remove(id);
    machine.transitions.edit(id).target = target;
    machine.transitions.edit(id).unknownTarget.clear();
}

void setInitial(Machine& machine, StateId state) {
    const StateId parent = machine.states[state].parent;
    if (traitsOf(machine.states[parent].kind).stacksChildren)
        return;
    machine.states.edit(parent).initial = noId;
    machine.states.edit(parent).unknownInitial.clear();
    machine.states.edit(parent).alsoInitial.clear();
    if (initialChild(machine, parent) != state)
        machine.states.edit(parent).initial = state;
}

void setKind(Machine& machine, StateId state, StateKind kind) {
    const StateKind was = machine.states[state].kind;
    if (kind == was)
        return;
    if (was == StateKind::Sequence && kind == StateKind::Plain)
        chainSteps(machine, state);
    const StateId first = initialChild(machine, state);
    State& own = machine.states.edit(state);
    own.kind = kind;
    own.failure = false;
    own.resume = own.resume && (kind == StateKind::Plain || kind == StateKind::Sequence);
    if (kind != StateKind::Sequence)
        return;
    own.initial = noId;
    own.unknownInitial.clear();
    own.margin.clear();
    if (first != noId)
        own.children.move(own.children.indexOf(first), 0);
    makeSteps(machine, QList(own.children));
    if (machine.states[state].children.isEmpty() && machine.states[state].machine.isEmpty())
        addState(machine, state, unusedStateName(machine, Tr::tr("Step")));
}

void remove(Machine& machine, const QList<Item>& items) {
    QList<StateId> states;
    for (const Item item : items) {
        if (item.part == Part::Transition && machine.transitions.contains(item.id))
            removeTransition(machine, item.id);
        else if (item == Item{Part::State, rootState})
            for (const TransitionId id : QList(machine.states[rootState].transitions))
                removeTransition(machine, id);
        else if (item.part == Part::State)
            states << item.id;
    }
    if (!states.isEmpty())
        removeStates(machine, outermost(machine, states));
    removeDeclared(machine.parameters, items, Part::Parameter);
    removeDeclared(machine.variables, items, Part::Variable);
    removeDeclared(machine.inputs, items, Part::Input);
    removeDeclared(machine.actions, items, Part::Action);
    removeDeclared(machine.events, items, Part::Event);
    removeDeclared(machine.enums, items, Part::Enum);
    removeDeclared(machine.functions, items, Part::Function);
    removeDeclared(machine.curves, items, Part::Curve);
}

StateId group(Machine& machine, const QList<StateId>& states, const QString& name) {
    QList<StateId> members = outermost(machine, states);
    const StateId parent = machine.states[members.value(0, noId)].parent;
    members.removeIf([&](StateId state) { return machine.states[state].parent != parent; });
    if (members.isEmpty())
        return noId;

    // Rules, regions and steps stay what they are. The new state has its parent's origin, so nothing moves.
    const State old = machine.states[parent];
    const StateId initial = initialChild(machine, parent);
    const StateId wrapper = addState(machine, parent, unusedStateName(machine, name), old.kind);
    machine.diagram.placements.edit(wrapper).position = QPointF();
    machine.states.edit(wrapper).children = members;
    machine.states.edit(wrapper).resume = old.resume;
    for (const StateId member : members)
        machine.states.edit(member).parent = wrapper;
    QList<StateId>& siblings = machine.states.edit(parent).children;
    siblings.removeLast();
    siblings[siblings.indexOf(members.first())] = wrapper;
    siblings.removeIf([&](StateId state) { return machine.states[state].parent == wrapper; });
    if (members.contains(initial))
        setInitial(machine, initial);
    else
        startWithoutClaim(machine, wrapper);
    keepStart(machine, parent, members.contains(initial) ? wrapper : initial);
    return wrapper;
}

void ungroup(Machine& machine, StateId state) {
    if (machine.states[state].children.isEmpty())
        return;
    // What is inside takes the form that it needs among its new neighbours.
    if (const StateKind around = machine.states[machine.states[state].parent].kind;
        around == StateKind::Sequence ||
        (around == StateKind::Plain && machine.states[state].kind == StateKind::Sequence))
        setKind(machine, state, around);
    const State old = machine.states[state];
    const StateId heir = heirOf(machine, state);
    const StateId initial = initialChild(machine, old.parent);
    const StateId initialInside = initialChild(machine, state);
    leadElsewhere(machine, state, heir);
    const QPointF origin = machine.diagram.placements[state].position.value_or(QPointF());
    for (const StateId child : old.children) {
        machine.states.edit(child).parent = old.parent;
        if (isContainer(machine.states[child].kind))
            handDown(machine, old.transitions, child);
        if (std::optional<QPointF>& position = machine.diagram.placements.edit(child).position)
            *position += origin;
    }
    QList<StateId>& siblings = machine.states.edit(old.parent).children;
    const qsizetype position = siblings.indexOf(state);
    siblings = siblings.mid(0, position) + old.children + siblings.mid(position);
    machine.states.edit(state).children.clear();
    removeStates(machine, {state});
    keepStart(machine, old.parent, initial != state ? initial : initialInside != noId ? initialInside : heir);
}

} // namespace sandtable::edits
