#include "edits/structure.h"

#include "base/lists.h"
#include "base/text.h"
#include "edits/rename.h"
#include "vocabulary/scope.h"

namespace sandtable::edits {
namespace {

int heightOf(const Machine& machine, StateId state) {
    int height = 0;
    for (const StateId child : machine.states[state].children)
        height = std::max(height, heightOf(machine, child));
    return height + 1;
}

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

/// Copies states with all that is in them, and the transitions that stay among the copies.
QList<StateId> copyStates(const Machine& from, const QList<StateId>& tops, Machine& to, StateId parent) {
    QHash<StateId, StateId> copies;
    QList<StateId> originals;
    QList<StateId> copiedTops;
    for (const StateId top : tops) {
        for (const StateId id : QList<StateId>{top} + statesInside(from, top)) {
            const StateId copy = copies[id] = addState(to, id == top ? parent : copies[from.states[id].parent], {});
            State state = from.states[id];
            state.parent = to.states[copy].parent;
            state.children.clear();
            state.transitions.clear();
            to.states.edit(copy) = state;
            to.diagram.placements.edit(copy) = from.diagram.placements[id];
            originals << id;
        }
        copiedTops << copies[top];
    }
    for (const StateId id : originals) {
        to.states.edit(copies[id]).initial = copies.value(from.states[id].initial, noId);
        for (const TransitionId original : from.states[id].transitions) {
            Transition transition = from.transitions[original];
            if (transition.target != noId && !copies.contains(transition.target))
                continue;
            transition.source = copies[id];
            transition.target = copies.value(transition.target, noId);
            to.diagram.routes.edit(addTransition(to, transition)) = from.diagram.routes[original];
        }
    }
    return copiedTops;
}

/// Every name that a machine's states and transitions use, and that the previews of those use in turn.
QSet<QString> namesNeeded(const Machine& machine) {
    const MachineScope scope(machine, {});
    QSet<QString> needed;
    for (const TransitionId id : allTransitions(machine))
        needed << machine.transitions[id].on;
    for (qsizetype known = -1; known != needed.size();) {
        known = needed.size();
        forEachSource(machine, [&](const Site& site, const QString& source) {
            if (site.item.part == Part::Machine ||
                (site.field == Field::Preview && !needed.contains(nameOf(machine, site.item))))
                return;
            const Checked checked = scope.check(site, source);
            expr::forEachNode(checked.tree,
                              [&](const expr::Node& node) { needed << node.text << scope.typeName(node.type); });
        });
    }
    return needed;
}

template <class T>
void adoptDeclared(QList<T>& list, const QList<T>& offered, const QSet<QString>& needed, const QStringList& taken) {
    for (const T& declared : offered)
        if (needed.contains(declared.name) && !taken.contains(declared.name))
            list << declared;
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
           isContainer(machine.states[parent].kind) && !isInside(machine, parent, state) &&
           depthOf(machine, parent) + heightOf(machine, state) <= limits::stateLevels;
}

void moveState(Machine& machine, StateId state, StateId parent, int position) {
    // Which child is initial must not change just because the order did.
    const bool staysInside = machine.states[state].parent == parent;
    const StateId initial = initialChild(machine, parent);
    detach(machine, state);
    QList<StateId>& children = machine.states.edit(parent).children;
    children.insert(std::min(position, countOf(children)), state);
    machine.states.edit(state).parent = parent;
    if (initial != noId && initialChild(machine, parent) != initial)
        machine.states.edit(parent).initial = initial;
    if (staysInside)
        return;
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
    machine.states.edit(parent).initial = noId;
    machine.states.edit(parent).unknownInitial.clear();
    machine.states.edit(parent).alsoInitial.clear();
    if (initialChild(machine, parent) != state)
        machine.states.edit(parent).initial = state;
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
    removeStates(machine, outermost(machine, states));
    removeDeclared(machine.parameters, items, Part::Parameter);
    removeDeclared(machine.variables, items, Part::Variable);
    removeDeclared(machine.inputs, items, Part::Input);
    removeDeclared(machine.actions, items, Part::Action);
    removeDeclared(machine.events, items, Part::Event);
    removeDeclared(machine.enums, items, Part::Enum);
}

StateId group(Machine& machine, const QList<StateId>& states, const QString& name) {
    QList<StateId> members = outermost(machine, states);
    const StateId parent = machine.states[members.value(0, noId)].parent;
    members.removeIf([&](StateId state) { return machine.states[state].parent != parent; });
    const auto tooDeep = [&](StateId state) {
        return depthOf(machine, state) + heightOf(machine, state) > limits::stateLevels;
    };
    if (members.isEmpty() || std::ranges::any_of(members, tooDeep))
        return noId;

    // Rules stay rules, and regions regions. The new state has its parent's origin, so nothing moves.
    const StateId initial = initialChild(machine, parent);
    const StateId wrapper = addState(machine, parent, unusedStateName(machine, name), machine.states[parent].kind);
    machine.diagram.placements.edit(wrapper).position = QPointF();
    const Store<Route> routes = machine.diagram.routes;
    moveState(machine, wrapper, parent, static_cast<int>(machine.states[parent].children.indexOf(members.first())));
    for (const StateId member : members)
        moveState(machine, member, wrapper);
    machine.diagram.routes = routes;
    if (members.contains(initial)) {
        setInitial(machine, wrapper);
        setInitial(machine, initial);
    }
    return wrapper;
}

void ungroup(Machine& machine, StateId state) {
    const State old = machine.states[state];
    if (old.children.isEmpty())
        return;
    const StateId heir = old.kind == StateKind::Plain ? initialChild(machine, state) : old.children.first();
    const bool wasInitial = initialChild(machine, old.parent) == state;
    const QPointF origin = machine.diagram.placements[state].position.value_or(QPointF());
    for (const TransitionId id : allTransitions(machine))
        if (machine.transitions[id].target == state)
            setTarget(machine, id, heir);
    for (const StateId child : old.children) {
        // Outer transitions are looked at first, so they go to the top of each list.
        for (int position = 0; position < old.transitions.size() && isContainer(machine.states[child].kind); ++position)
            moveTransition(machine, addTransition(machine, Transition(machine.transitions[old.transitions[position]])),
                           child, position);
        moveState(machine, child, old.parent, static_cast<int>(machine.states[old.parent].children.indexOf(state)));
        if (std::optional<QPointF>& position = machine.diagram.placements.edit(child).position)
            *position += origin;
    }
    removeStates(machine, {state});
    if (wasInitial && heir != noId)
        setInitial(machine, heir);
}

Machine extract(const Machine& machine, const QList<StateId>& states) {
    Machine piece = machine;
    piece.states = Machine().states;
    piece.transitions = {};
    piece.diagram = {};
    copyStates(machine, outermost(machine, states), piece, rootState);
    rewriteFurtherTargets(piece,
                          [&](const QString& name) { return findState(piece, name) == noId ? QString() : name; });
    return piece;
}

QList<StateId> paste(Machine& machine, const Machine& piece, StateId parent) {
    const QStringList present = stateNames(machine);
    const QStringList arriving = stateNames(piece);
    if (depthOf(machine, parent) + heightOf(piece, rootState) - 1 > limits::stateLevels ||
        present.size() + arriving.size() > limits::states)
        return {};
    Document clip{.machines = {piece}};
    QSet<QString> taken(present.begin(), present.end());
    taken.unite({arriving.begin(), arriving.end()});
    for (const StateId state : statesInside(piece)) {
        if (!present.contains(piece.states[state].name))
            continue;
        const QString name =
            unusedName(piece.states[state].name, [&](const QString& other) { return taken.contains(other); });
        taken << name;
        rename(clip, 0, {Part::State, state}, name);
    }
    const Machine& renamed = clip.machines.first();
    const QSet<QString> needed = namesNeeded(renamed);
    const QStringList declared =
        namesOf(machine.parameters + machine.variables + machine.inputs) + namesOf(machine.actions);
    adoptDeclared(machine.parameters, renamed.parameters, needed, declared);
    adoptDeclared(machine.variables, renamed.variables, needed, declared);
    adoptDeclared(machine.inputs, renamed.inputs, needed, declared);
    adoptDeclared(machine.actions, renamed.actions, needed, declared);
    adoptDeclared(machine.events, renamed.events, needed, namesOf(machine.events));
    adoptDeclared(machine.enums, renamed.enums, needed, namesOf(machine.enums));
    return copyStates(renamed, renamed.states[rootState].children, machine, parent);
}

} // namespace sandtable::edits
