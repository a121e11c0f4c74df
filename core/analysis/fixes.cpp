#include "analysis/fixes.h"

#include "base/text.h"
#include "base/time.h"
#include "base/tr.h"

namespace sandtable {
namespace {

void moveBefore(QList<int>& ids, int id, int other) {
    if (ids.contains(other) && ids.removeOne(id))
        ids.insert(ids.indexOf(other), id);
}

/// In seconds.
QString aFewThinks(const Machine& machine) {
    return numberText(std::max(1.0, toSeconds(toMilliseconds(2 * machine.interval))));
}

} // namespace

Fix moveTransitionBefore(const Machine& machine, TransitionId transition, TransitionId other) {
    const StateId source = machine.transitions[transition].source;
    return {Tr::tr("Move it above %1").arg(describe(machine, {Part::Transition, other})),
            [=](Machine& edited) { moveBefore(edited.states.edit(source).transitions, transition, other); }};
}

Fix moveRuleBefore(const Machine& machine, StateId rule, StateId other) {
    const StateId parent = machine.states[rule].parent;
    return {Tr::tr("Move it above “%1”").arg(machine.states[other].name),
            [=](Machine& edited) { moveBefore(edited.states.edit(parent).children, rule, other); }};
}

Fix addHoldingTime(const Machine& machine, TransitionId transition) {
    const QString seconds = aFewThinks(machine);
    return {Tr::tr("Let %1 wait until its condition has held for %2 s")
                .arg(describe(machine, {Part::Transition, transition}), seconds),
            [=](Machine& edited) { edited.transitions.edit(transition).heldFor = seconds; }};
}

Fix assumeNotAll(QStringList conditions) {
    for (QString& condition : conditions) {
        const expr::Node tree = expr::parseExpression(condition).tree;
        if (tree.kind == expr::Kind::Operation && tree.op == expr::Operator::Or)
            condition = '(' + condition + ')';
    }
    const QString assumption = "not (" + conditions.join(" and ") + ')';
    return {Tr::tr("Assume “%1”").arg(assumption), [=](Machine& edited) { edited.assume << assumption; }};
}

Fix retryOnFailure(const Machine& machine, StateId state) {
    const QString seconds = aFewThinks(machine);
    return {Tr::tr("Start “%1” again %2 s after it fails").arg(machine.states[state].name, seconds),
            [=](Machine& edited) {
                addTransition(edited, {.source = state, .target = state, .when = "failed", .heldFor = seconds});
            }};
}

Fix letLast(const Machine& machine, StateId state) {
    const QString seconds = aFewThinks(machine);
    return {Tr::tr("Let it last %1 s").arg(seconds),
            [=](Machine& edited) { edited.states.edit(state).lasts = seconds; }};
}

Fix turnTimeoutIntoLasts(StateId state) {
    return {Tr::tr("Wait that long, and then succeed"), [=](Machine& edited) {
                State& waiting = edited.states.edit(state);
                waiting.lasts = std::exchange(waiting.timeout, {});
            }};
}

Fix waitForTimeout(StateId state) {
    return {Tr::tr("Wait that long, and then fail"),
            [=](Machine& edited) { edited.states.edit(state).until = "false"; }};
}

Fix moveDoToEnter(StateId state) {
    return {Tr::tr("Run its “do” once, on entry"), [=](Machine& edited) {
                State& brief = edited.states.edit(state);
                brief.enter += std::exchange(brief.act, {});
            }};
}

} // namespace sandtable
