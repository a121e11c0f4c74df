#include "edits/steps.h"

#include "edits/structure.h"
#include "expr/syntax.h"

namespace sandtable::edits {
namespace {

constexpr QLatin1StringView onSuccess("succeeded");

bool readsOutcome(const QString& condition) {
    bool reads = false;
    for (const expr::Node& part : expr::parseLeniently(condition, false))
        expr::forEachNode(part, [&](const expr::Node& node) {
            reads = reads || (node.kind == expr::Kind::Name && (node.text == onSuccess || node.text == u"failed"));
        });
    return reads;
}

bool succeedsAtOnceAsStep(const State& state) {
    return state.children.isEmpty() && state.act.isEmpty() &&
           (state.machine + state.task + state.until + state.lasts).isEmpty();
}

/// From the first, along the transitions that a step can stand in for. The others keep their order.
QList<StateId> inOrderOfTransitions(const Machine& machine, QList<StateId> waiting) {
    QList<StateId> ordered;
    while (!waiting.isEmpty()) {
        const QList<TransitionId>& onward = machine.states[ordered.value(ordered.size() - 1, noId)].transitions;
        const auto next = std::ranges::find_if(onward, [&](TransitionId id) {
            return waiting.contains(machine.transitions[id].target) && endedAsBy(machine, id);
        });
        ordered << (next == onward.end() ? waiting.first() : machine.transitions[*next].target);
        waiting.removeOne(ordered.last());
    }
    return ordered;
}

bool mayLeadTo(const Machine& machine, StateId source, StateId sequence) {
    if (source == sequence || isInside(machine, source, sequence))
        return false;
    for (StateId state = sequence; state != source && !isInside(machine, source, state);
         state = machine.states[state].parent)
        if (isRule(machine, state) || isStep(machine, state))
            return false;
    return true;
}

void takeOverTransitionsInto(Machine& machine, StateId step) {
    const StateId sequence = machine.states[step].parent;
    for (const TransitionId id : allTransitions(machine)) {
        const auto [source, target] = std::pair(machine.transitions[id].source, machine.transitions[id].target);
        const bool isFromWithin = source == step || isInside(machine, source, step);
        if (target != step && (isFromWithin || !isInside(machine, target, step)))
            continue;
        if (mayLeadTo(machine, source, sequence)) {
            setTarget(machine, id, sequence);
            continue;
        }
        if (const std::optional<State> ended = endedAsBy(machine, id); ended && nextStep(machine, source) == target)
            machine.states.edit(source) = *ended;
        remove(machine, {{Part::Transition, id}});
    }
}

} // namespace

std::optional<State> endedAsBy(const Machine& machine, TransitionId id) {
    const Transition& transition = machine.transitions[id];
    State state = machine.states[transition.source];
    const Transition plain{.source = transition.source,
                           .target = transition.target,
                           .when = transition.when,
                           .after = transition.after,
                           .name = transition.name,
                           .note = transition.note};
    if (transition != plain || (!transition.when.isEmpty() && !transition.after.isEmpty()))
        return std::nullopt;
    // What the designer wrote about the transition now describes how the step ends.
    QStringList notes{state.note, transition.name, transition.note};
    notes.removeAll(QString());
    state.note = notes.join('\n');
    if (transition.when == onSuccess)
        return state;
    if (readsOutcome(transition.when) || !(state.task + state.until + state.lasts).isEmpty())
        return std::nullopt;
    state.until = transition.when;
    state.lasts = transition.after;
    if ((state.until + state.lasts).isEmpty() && !succeedsAtOnceAsStep(state))
        state.until = "true";
    return state;
}

StateId nextStep(const Machine& machine, StateId step) {
    const QList<StateId>& steps = machine.states[machine.states[step].parent].children;
    return isStep(machine, step) ? steps.value(steps.indexOf(step) + 1, noId) : noId;
}

void makeSteps(Machine& machine, const QList<StateId>& states) {
    if (states.isEmpty())
        return;
    QList<StateId>& steps = machine.states.edit(machine.states[states.first()].parent).children;
    std::ranges::copy(inOrderOfTransitions(machine, states), steps.begin() + steps.indexOf(states.first()));
    for (const StateId step : states) {
        machine.states.edit(step).rule = {};
        takeOverTransitionsInto(machine, step);
    }
}

void chainSteps(Machine& machine, StateId sequence) {
    const QList<StateId> steps = machine.states[sequence].children;
    for (int index = 0; index + 1 < steps.size(); ++index) {
        const StateId step = steps[index];
        const QString when = succeedsAtOnceAsStep(machine.states[step]) ? QString() : onSuccess;
        // A sequence goes on before it looks at its step's own transitions.
        moveTransition(machine, addTransition(machine, {.source = step, .target = steps[index + 1], .when = when}),
                       step, 0);
    }
}

} // namespace sandtable::edits
