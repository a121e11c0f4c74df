#include "base/tr.h"
#include "compiler/validate.h"

namespace sandtable::engine {
namespace {

/// A history that can put the state back, or that starts in it.
StateId historyLeadingTo(const Machine& machine, StateId id) {
    bool isRemembered = true;
    for (StateId inner = id; inner != rootState; inner = machine.states[inner].parent) {
        isRemembered = isRemembered && !isRule(machine, inner) && !isStep(machine, inner);
        for (const StateId sibling : machine.states[machine.states[inner].parent].children) {
            const State& other = machine.states[sibling];
            const bool reaches = other.kind == StateKind::DeepHistory || inner == id;
            if (isHistory(other.kind) &&
                ((isRemembered && reaches) || other.initial == id || isInside(machine, other.initial, id)))
                return sibling;
        }
    }
    return noId;
}

/// How a state that is no rule can be entered without a look at its claim, or nothing.
QString uncheckedWayInto(const Machine& machine, StateId id, const QList<TransitionId>& otherwises) {
    const StateId parentId = machine.states[id].parent;
    const State& parent = machine.states[parentId];
    if (parent.kind == StateKind::Parallel)
        return Tr::tr("as a region");
    if (parent.kind == StateKind::Sequence)
        return Tr::tr("as a step");
    if (initialChild(machine, parentId) == id)
        return Tr::tr("as the initial state");
    if (parent.resume)
        return Tr::tr("when %1 resumes").arg(parent.name);
    if (const StateId history = historyLeadingTo(machine, id); history != noId)
        return Tr::tr("through the history %1").arg(machine.states[history].name);
    for (const TransitionId otherwise : otherwises) {
        const auto [source, target] =
            std::pair(machine.transitions[otherwise].source, machine.transitions[otherwise].target);
        if ((target == id || isInside(machine, target, id)) && isInside(machine, id, domainOf(machine, source, target)))
            return Tr::tr("by the last transition of the choice %1").arg(machine.states[source].name);
    }
    return {};
}

QString explainBadClaim(const Machine& machine, StateId id, const QList<TransitionId>& otherwises) {
    const State& state = machine.states[id];
    if (state.claim.isEmpty())
        return state.limit.isEmpty() && state.claimScope == ClaimScope::Team
                   ? QString()
                   : Tr::tr("It has a “limit” or “claimScope”, but no claim.");
    if (isHistory(state.kind))
        return Tr::tr("A history is never active, so it can hold no claim.");
    if (isRule(machine, id))
        return id == machine.states[state.parent].children.last()
                   ? Tr::tr("The last rule is the fallback, so it has no claim.")
                   : QString();
    const QString way = uncheckedWayInto(machine, id, otherwises);
    return way.isEmpty()
               ? way
               : Tr::tr(
                     "A state with a claim is entered only as a rule or by a transition, which can find the claim taken. This one would be entered %1.")
                     .arg(way);
}

} // namespace

void validateTasks(const Machine& machine, const Report& report) {
    const QList<StateId> states = statesInside(machine);
    QList<TransitionId> otherwises;
    for (const StateId id : states)
        if (const State& state = machine.states[id]; state.kind == StateKind::Choice && !state.transitions.isEmpty())
            otherwises << state.transitions.last();
    for (const StateId id : states) {
        const State& state = machine.states[id];
        const auto forbid = [&](bool broken, const char* message) {
            if (broken)
                report.error(ProblemCode::Structure, {Part::State, id}, Tr::tr(message));
        };
        const bool isSequence = state.kind == StateKind::Sequence;
        forbid(machine.rules != RuleSet::Game &&
                   (isSequence || state.hasOutcomeKeys() || state.failure || state.resume || !state.claim.isEmpty()),
               QT_TR_NOOP("Sequences, tasks, outcomes, “resume” and claims need the “game” rules."));
        forbid(!isContainer(state.kind) && state.hasOutcomeKeys(),
               QT_TR_NOOP(
                   "A choice, a final state or a history has no “task”, “failsIf”, “until”, “lasts” or “timeout”."));
        forbid(state.failure && state.kind != StateKind::Final, QT_TR_NOOP("Only a final state can be a failure."));
        forbid(state.resume && state.kind != StateKind::Plain && !isSequence,
               QT_TR_NOOP("Only a sequence or an ordinary state can resume."));
        forbid(isSequence && state.children.isEmpty(), QT_TR_NOOP("A sequence needs a step."));
        forbid(isSequence && state.initial != noId,
               QT_TR_NOOP("A sequence starts in its first step, so it has no initial state."));
        forbid(isHistory(state.kind) && isStep(machine, id),
               QT_TR_NOOP("A step cannot be a history. Let the sequence resume instead."));
        if (const QString why = explainBadClaim(machine, id, otherwises); !why.isEmpty())
            report.error(ProblemCode::Structure, {Part::State, id}, why);
    }
}

} // namespace sandtable::engine
