#include "model/machine.h"

#include "base/prefetch.h"
#include "base/tr.h"

namespace sandtable {
namespace {

/// A state is large and lies anywhere in memory, so those that come soon are fetched ahead.
void forEachInside(const Machine& machine, StateId top, const auto& visit) {
    constexpr int ahead = 16;
    const QList<StateId>& children = machine.states[top].children;
    for (qsizetype index = 0; index < children.size(); ++index) {
        if (index + ahead < children.size())
            prefetch(&machine.states[children[index + ahead]].children);
        const State& child = machine.states[children[index]];
        visit(children[index], child);
        if (!child.children.isEmpty())
            forEachInside(machine, children[index], visit);
    }
}

} // namespace

void TargetCode::set(const QString& target, const QString& code) {
    if (code.isEmpty())
        m_code.remove(target);
    else
        m_code[target] = code;
}

DeclaredType Declaration::effectiveType() const {
    if (type.isGiven())
        return type;
    if (!range.isEmpty() || std::holds_alternative<double>(value))
        return expr::Base::Number;
    if (std::holds_alternative<QString>(value))
        return expr::Base::Text;
    return std::holds_alternative<QPointF>(value) ? expr::Base::Position : expr::Base::Bool;
}

StateId addState(Machine& machine, StateId parent, const QString& name, StateKind kind) {
    const StateId id = machine.states.add({.name = name, .kind = kind, .parent = parent});
    machine.states.edit(parent).children << id;
    return id;
}

TransitionId addTransition(Machine& machine, const Transition& transition) {
    const TransitionId id = machine.transitions.add(transition);
    machine.states.edit(transition.source).transitions << id;
    return id;
}

QList<StateId> statesInside(const Machine& machine, StateId top) {
    QList<StateId> found;
    forEachInside(machine, top, [&](StateId id, const State& /*state*/) { found << id; });
    return found;
}

QList<TransitionId> allTransitions(const Machine& machine) {
    QList<TransitionId> found = machine.states[rootState].transitions;
    forEachInside(machine, rootState, [&](StateId /*id*/, const State& state) { found += state.transitions; });
    return found;
}

QStringList stateNames(const Machine& machine) {
    QStringList names;
    forEachInside(machine, rootState, [&](StateId /*id*/, const State& state) { names << state.name; });
    return names;
}

StateId findState(const Machine& machine, const QString& name) {
    for (StateId state = rootState + 1; state < machine.states.end(); ++state)
        if (machine.states.contains(state) && machine.states[state].name == name)
            return state;
    return noId;
}

bool isInside(const Machine& machine, StateId state, StateId ancestor) {
    for (StateId above = machine.states[state].parent; above != noId; above = machine.states[above].parent)
        if (above == ancestor)
            return true;
    return false;
}

bool isRule(const Machine& machine, StateId state) {
    return machine.states[machine.states[state].parent].kind == StateKind::Priority;
}

bool isStep(const Machine& machine, StateId state) {
    return machine.states[machine.states[state].parent].kind == StateKind::Sequence;
}

int depthOf(const Machine& machine, StateId state) {
    int depth = 0;
    for (StateId above = machine.states[state].parent; above != noId; above = machine.states[above].parent)
        ++depth;
    return depth;
}

StateId domainOf(const Machine& machine, StateId source, StateId target) {
    while (source != rootState &&
           (!isInside(machine, target, source) || machine.states[source].kind == StateKind::Parallel))
        source = machine.states[source].parent;
    return source;
}

StateId initialChild(const Machine& machine, StateId state) {
    const State& parent = machine.states[state];
    if (parent.kind == StateKind::Sequence)
        return parent.children.value(0, noId);
    if (parent.kind != StateKind::Plain)
        return noId;
    if (machine.rules == RuleSet::Scxml)
        for (const StateId child : parent.children)
            if (isInside(machine, parent.initial, child))
                return child;
    const State& chosen = machine.states[parent.initial];
    if (chosen.parent == state && !isHistory(chosen.kind))
        return parent.initial;
    for (const StateId child : parent.children)
        if (!isHistory(machine.states[child].kind))
            return child;
    return noId;
}

void rewriteFurtherTargets(Machine& machine, const std::function<QString(const QString&)>& rewrite) {
    const auto rewriteAll = [&](QStringList& names) {
        std::ranges::transform(names, names.begin(), rewrite);
        names.removeAll(QString());
    };
    for (const StateId id : statesInside(machine) + QList{rootState})
        if (!machine.states[id].alsoInitial.isEmpty())
            rewriteAll(machine.states.edit(id).alsoInitial);
    for (const TransitionId id : allTransitions(machine))
        if (!machine.transitions[id].alsoTo.isEmpty())
            rewriteAll(machine.transitions.edit(id).alsoTo);
}

QStringList eventPrefixes(const QString& on, const std::function<bool(const QString&)>& isState) {
    if (on.count('.') >= 2 && isState(on.section('.', 2)))
        return {on};
    QStringList prefixes = on.simplified().split(' ', Qt::SkipEmptyParts);
    for (QString& prefix : prefixes) {
        prefix.chop(prefix.endsWith(".*") ? 2 : prefix.endsWith('.') ? 1 : 0);
        if (prefix.isEmpty())
            prefix = anyEvent.toString();
    }
    return prefixes;
}

QString broaderEvent(const QString& event) {
    if (const qsizetype dot = event.lastIndexOf('.'); dot > 0)
        return event.left(dot);
    return event == anyEvent ? QString() : anyEvent.toString();
}

QString displayName(const Machine& machine, StateId state) {
    return state == rootState ? Tr::tr("Any state") : machine.states[state].name;
}

QString targetName(const Machine& machine, const Transition& transition) {
    return transition.target == noId ? transition.unknownTarget : machine.states[transition.target].name;
}

QString triggerText(const Transition& transition) {
    QStringList parts;
    if (!transition.on.isEmpty())
        parts << Tr::tr("on %1").arg(transition.on);
    if (!transition.after.isEmpty())
        parts << Tr::tr("after %1 s").arg(transition.after);
    if (!transition.every.isEmpty())
        parts << Tr::tr("every %1 s").arg(transition.every);
    if (!transition.when.isEmpty())
        parts << (parts.isEmpty() ? transition.when : Tr::tr("when %1").arg(transition.when));
    if (!transition.heldFor.isEmpty())
        parts << Tr::tr("for %1 s").arg(transition.heldFor);
    if (!transition.cooldown.isEmpty())
        parts << Tr::tr("(cooldown %1 s)").arg(transition.cooldown);
    if (!transition.alsoTo.isEmpty())
        parts << Tr::tr("(also to %1)").arg(transition.alsoTo.join(", "));
    return parts.join(' ');
}

} // namespace sandtable
