// What Comparison says of ungrouping, moving, deleting and changing a kind.
#include "edits/comparison.h"

#include "base/tr.h"
#include "edits/steps.h"

namespace sandtable::edits {
namespace {

QList<StateId> childrenWhere(const Machine& machine, StateId parent, bool (*test)(StateKind)) {
    QList<StateId> children = machine.states[parent].children;
    children.removeIf([&](StateId child) { return !test(machine.states[child].kind); });
    return children;
}

/// Whether, while its target is active, it does not fire but keeps the transitions after it from being looked at.
bool canHold(const Machine& machine, const Transition& transition) {
    return machine.rules == RuleSet::Game && !transition.restart &&
           isInside(machine, transition.target, transition.source);
}

} // namespace

void Comparison::ungrouped(StateId group) {
    const State& old = m_before.states[group];
    const auto lose = [&](const QString& text, const QStringList& statements) {
        if (!statements.isEmpty())
            say(text.arg(old.name, statements.join("; ")));
    };
    lose(Tr::tr("What “%1” does on entering will be lost: %2"), old.enter);
    lose(Tr::tr("What “%1” does in every think will be lost: %2"), old.act);
    lose(Tr::tr("What “%1” does on leaving will be lost: %2"), old.exit);
    if (old.hasOutcomeKeys())
        say(Tr::tr("The task of “%1”, and all else by which it succeeds or fails, will be lost.").arg(old.name));
    if (!old.claim.isEmpty())
        say(Tr::tr("The claim of “%1” will be lost: %2").arg(old.name, old.claim));
    if (old.resume)
        say(Tr::tr("What is inside “%1” will no longer be resumed.").arg(old.name));
    if (!old.note.isEmpty())
        say(Tr::tr("The note on “%1” will be lost.").arg(old.name));
    if (old.rule != Rule() || !old.margin.isEmpty())
        say(Tr::tr("The condition, score and other settings of “%1” for picking rules will be lost.").arg(old.name));
    if (!old.alsoInitial.isEmpty())
        say(Tr::tr("The further states in which “%1” starts will be forgotten.").arg(old.name));
    for (const TransitionId id : old.transitions)
        handedDown(group, id);

    const QList<StateId> finals =
        childrenWhere(m_before, group, [](StateKind kind) { return kind == StateKind::Final; });
    if (!old.transitions.isEmpty() && !finals.isEmpty())
        say(Tr::tr("The transitions of “%1” will no longer lead out of %2, since a final state has none.")
                .arg(old.name, names(finals)));
    if (!old.transitions.isEmpty() && isStep(m_before, group))
        say(Tr::tr("The transitions of “%1” will no longer be looked at before the sequence goes on.").arg(old.name));
    if (!old.transitions.isEmpty() && old.kind == StateKind::Parallel)
        say(Tr::tr("Each region will get its own copy of the transitions of “%1”, so they can fire more than once.")
                .arg(old.name));
    const bool hasAlternatives = old.kind == StateKind::Plain && old.children.size() > 1;
    for (const TransitionId id : m_arrowsTo.values(group))
        if (hasAlternatives && canHold(m_before, m_before.transitions[id]))
            say(Tr::tr("%1 does not fire anywhere inside “%2”. It will pull the machine back to “%3”.")
                    .arg(arrow(id), old.name, name(initialChild(m_before, group))));
}

/// Each state that was inside the group has got a copy of the transition.
void Comparison::handedDown(StateId group, TransitionId id) {
    const Transition& transition = m_before.transitions[id];
    const QList<StateId> heirs = childrenWhere(m_before, group, isContainer);
    if (m_usingOutcome.contains(id))
        say(Tr::tr("%1 asks how “%2” as a whole has ended. It will ask that of %3.")
                .arg(arrow(id), name(group), names(heirs)));
    if (!(transition.after + transition.heldFor + transition.every).isEmpty() || m_usingTimeInState.contains(id))
        say(Tr::tr("%1 counts its time in “%2” as a whole. It will start counting afresh in %3.")
                .arg(arrow(id), name(group), names(heirs)));
    if (!transition.cooldown.isEmpty() && heirs.size() > 1)
        say(Tr::tr("%1 has one cooldown. It will have one each in %2.").arg(arrow(id), names(heirs)));
    if (!isInside(m_before, transition.target, group))
        return;
    const State& target = m_before.states[transition.target];
    if (canHold(m_before, transition))
        say(Tr::tr("%1 does not fire while its target is active. It will then enter it again, or keep that state's own "
                   "transitions from firing.")
                .arg(arrow(id)));
    else if (target.parent != group)
        say(Tr::tr("%1 will no longer leave and enter again the states around its target.").arg(arrow(id)));
}

/// Whether a transition, or being initial before and after, makes the state active. If it gains or loses its place as
/// an initial state, a region or a rule, that is said by itself.
bool Comparison::isLedInto(StateId state) const {
    const auto isInitial = [state](const Machine& machine) {
        return initialChild(machine, machine.states[state].parent) == state;
    };
    const auto isTargetFromOutside = [&](StateId inner) {
        const QList<TransitionId> arrows = m_arrowsTo.values(inner);
        const auto comesFromOutside = [&](TransitionId id) {
            const StateId source = m_before.transitions[id].source;
            return source != state && !isInside(m_before, source, state);
        };
        return std::ranges::any_of(arrows, comesFromOutside) || m_namedTargets.contains(inner);
    };
    return (isInitial(m_before) && isInitial(m_after)) ||
           std::ranges::any_of(statesInside(m_before, state) << state, isTargetFromOutside);
}

void Comparison::moved(StateId state) {
    if (!isLedInto(state))
        return;
    for (StateId around = m_before.states[state].parent; around != noId; around = m_before.states[around].parent)
        if (!isInside(m_after, state, around))
            crossed(state, around, false);
    for (StateId around = m_after.states[state].parent; around != noId; around = m_after.states[around].parent)
        if (!isInside(m_before, state, around))
            crossed(state, around, true);
}

void Comparison::crossed(StateId state, StateId border, bool isInward) {
    const State& around = m_before.states[border];
    const auto sayIf = [&](bool matters, const QString& inward, const QString& outward) {
        if (matters)
            say((isInward ? inward : outward).arg(around.name, name(state)));
    };
    const QList<TransitionId> arrows = m_arrowsTo.values(border);
    sayIf(!(around.enter + around.act + around.exit).isEmpty(), Tr::tr("The actions of “%1” will run for “%2” too."),
          Tr::tr("The actions of “%1” will no longer run for “%2”."));
    sayIf(around.hasOutcomeKeys() || !around.claim.isEmpty(),
          Tr::tr("The task, outcome and claim of “%1” will go for “%2” too."),
          Tr::tr("The task, outcome and claim of “%1” will no longer go for “%2”."));
    sayIf(around.resume, Tr::tr("“%1” will resume in “%2” too."), Tr::tr("“%1” will no longer resume in “%2”."));
    sayIf(!around.transitions.isEmpty(), Tr::tr("The transitions of “%1” will apply in “%2” too."),
          Tr::tr("The transitions of “%1” will no longer apply in “%2”."));
    sayIf(around.kind != StateKind::Plain || m_before.states[around.parent].kind != StateKind::Plain,
          Tr::tr("Going to “%2” or away from it will enter or leave “%1”, with all that runs along with that."),
          Tr::tr("Going to “%2” from inside “%1” will leave that, with all that runs along with it."));
    sayIf(!childrenWhere(m_before, border, isHistory).isEmpty(), Tr::tr("The history of “%1” will remember “%2” too."),
          Tr::tr("The history of “%1” will no longer remember “%2”."));
    sayIf(m_watched.contains(border) ||
              std::ranges::any_of(arrows, [&](TransitionId id) { return canHold(m_before, m_before.transitions[id]); }),
          Tr::tr("Whatever asks if “%1” is active will get a yes in “%2” too."),
          Tr::tr("Whatever asks if “%1” is active will get a no in “%2”."));
}

void Comparison::changedKind(StateId state) {
    const State& now = m_after.states[state];
    say(Tr::tr("“%1” will be of another kind.").arg(now.name), true);
    if (now.kind == StateKind::Choice && !now.act.isEmpty())
        say(Tr::tr("A choice never stays active, so “%1” will no longer do this: %2")
                .arg(now.name, now.act.join("; ")));
    if (m_watched.contains(state) && traitsOf(now.kind).isTransient)
        say(Tr::tr("A condition or a test asks if “%1” is active, but it will never stay so.").arg(now.name));
    if (m_before.states[state].kind == StateKind::Sequence && !now.children.isEmpty() &&
        isOutcomeNoticed(m_before, state))
        say(Tr::tr("“%1” will no longer succeed with its last step, or fail with any.").arg(now.name));
    if (now.kind != StateKind::Parallel)
        return;
    for (const StateId child : now.children)
        for (const StateId inner : statesInside(m_after, child) + QList{child})
            for (const TransitionId id : m_arrowsTo.values(inner))
                if (const StateId source = m_before.transitions[id].source;
                    (source == state || isInside(m_after, source, state)) &&
                    (inner == child || (source != child && !isInside(m_after, source, child))))
                    say(Tr::tr("%1 will leave “%2” and enter all its regions afresh.").arg(arrow(id), now.name));
}

/// The arrows to a deleted state are seen to go with it, but not what they do.
void Comparison::lostArrows() {
    for (const TransitionId id : allTransitions(m_before)) {
        const Transition& transition = m_before.transitions[id];
        if (m_after.transitions.contains(id) || !isInBoth(transition.source) || leadsIntoNewStep(id))
            continue;
        if (transition.actions.isEmpty() || transition.target == noId || isInBoth(transition.target))
            say(Tr::tr("%1 will be deleted.").arg(arrow(id)), true);
        else
            say(Tr::tr("%1 will be deleted too, with what it does: %2").arg(arrow(id), transition.actions.join("; ")));
    }
}

bool Comparison::leadsIntoNewStep(TransitionId id) const {
    const StateId source = m_before.transitions[id].source;
    const StateId target = m_before.transitions[id].target;
    for (StateId state = target; isInBoth(state); state = m_after.states[state].parent)
        if (isStep(m_after, state) && !isStep(m_before, state) &&
            (state == target || (state != source && !isInside(m_after, source, state))))
            return true;
    return false;
}

Consequences Comparison::lostToSteps() {
    for (const StateId state : std::as_const(m_states)) {
        const State& was = m_before.states[state];
        if (was.rule != m_after.states[state].rule || was.margin != m_after.states[state].margin)
            say(Tr::tr("The condition, score and other settings of “%1” for picking rules will be lost.")
                    .arg(was.name));
    }
    for (const TransitionId id : allTransitions(m_before)) {
        const Transition& was = m_before.transitions[id];
        if (!isInBoth(was.source) || !leadsIntoNewStep(id))
            continue;
        const State& source = m_after.states[was.source];
        const std::optional<State> ended = endedAsBy(m_before, id);
        if (const StateId target = m_after.transitions[id].target; target != noId)
            say(Tr::tr("No transition leads to a step, so %1 will lead to the start of “%2”.")
                    .arg(arrow(id), name(target)),
                initialChild(m_after, target) == was.target);
        else if (ended && nextStep(m_after, was.source) == was.target && ended->until == source.until &&
                 ended->lasts == source.lasts)
            say(Tr::tr("%1 will become the end of the step “%2”.").arg(arrow(id), source.name), true);
        else
            say(Tr::tr("No transition leads to a step, so %1 will be deleted.").arg(arrow(id)));
    }
    return m_found;
}

} // namespace sandtable::edits
