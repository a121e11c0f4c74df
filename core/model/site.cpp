#include "model/site.h"

#include "base/lists.h"
#include "base/tr.h"

namespace sandtable {
namespace {

/// Calls `visit(site, text)` for the texts of one item that are not empty. They are constant if the item is.
template <class Visit>
struct Sources {
    const Visit& visit;
    Item item;

    void text(Field field, auto& text, int line = 0) const {
        if (!text.isEmpty())
            visit({item, field, line}, text);
    }

    void lines(Field field, auto& lines) const {
        for (int line = 0; line < lines.size(); ++line)
            text(field, lines[line], line);
    }

    void ofState(auto& state) const {
        text(Field::Each, state.rule.each.in);
        text(Field::When, state.rule.when);
        text(Field::Score, state.rule.score);
        text(Field::Busy, state.rule.busy);
        text(Field::Cooldown, state.rule.cooldown);
        text(Field::Margin, state.margin);
        text(Field::Claim, state.claim);
        text(Field::Limit, state.limit);
        lines(Field::Enter, state.enter);
        text(Field::Task, state.task);
        lines(Field::Do, state.act);
        text(Field::Until, state.until);
        text(Field::Lasts, state.lasts);
        text(Field::FailsIf, state.failsIf);
        text(Field::Timeout, state.timeout);
        lines(Field::Exit, state.exit);
    }

    void ofTransition(auto& transition) const {
        text(Field::When, transition.when);
        text(Field::HeldFor, transition.heldFor);
        text(Field::After, transition.after);
        text(Field::Every, transition.every);
        text(Field::Cooldown, transition.cooldown);
        lines(Field::Do, transition.actions);
    }

    void ofFunction(auto& function) const {
        text(Field::Value, function.value);
        text(Field::Each, function.each.in);
        text(Field::When, function.when);
        text(Field::Score, function.score);
    }
};

/// `withValue(store, id, use)` gives `use` a state or a transition.
template <class Visit>
void visitSources(auto& machine, const auto& withValue, const Visit& visit) {
    const auto of = [&](Part part, int id) { return Sources<Visit>{visit, {part, id}}; };
    for (const StateId id : statesInside(machine))
        withValue(machine.states, id, [&](auto& state) { of(Part::State, id).ofState(state); });
    for (const TransitionId id : allTransitions(machine))
        withValue(machine.transitions, id,
                  [&](auto& transition) { of(Part::Transition, id).ofTransition(transition); });
    for (int input = 0; input < countOf(machine.inputs); ++input)
        of(Part::Input, input).text(Field::Preview, machine.inputs[input].preview);
    for (int action = 0; action < countOf(machine.actions); ++action)
        of(Part::Action, action).lines(Field::Preview, machine.actions[action].preview);
    for (int event = 0; event < countOf(machine.events); ++event)
        of(Part::Event, event).text(Field::Keep, machine.events[event].keep);
    for (int function = 0; function < countOf(machine.functions); ++function)
        of(Part::Function, function).ofFunction(machine.functions[function]);
    of(Part::Machine, 0).lines(Field::Assume, machine.assume);
    of(Part::Machine, 0).lines(Field::Never, machine.never);
}

} // namespace

bool isDeclaration(Part part) {
    switch (part) {
    case Part::Parameter:
    case Part::Variable:
    case Part::Input:
    case Part::Action:
    case Part::Event:
    case Part::Enum:
    case Part::Function:
    case Part::Curve: return true;
    case Part::Machine:
    case Part::State:
    case Part::Transition: break;
    }
    return false;
}

bool isStatement(const Site& site) {
    return site.field == Field::Enter || site.field == Field::Do || site.field == Field::Exit ||
           site.field == Field::Task || site.item.part == Part::Action;
}

QString nameOf(const Machine& machine, Item item) {
    switch (item.part) {
    case Part::Machine: return machine.name;
    case Part::State: return machine.states[item.id].name;
    case Part::Transition: return {};
    case Part::Parameter: return machine.parameters.value(item.id).name;
    case Part::Variable: return machine.variables.value(item.id).name;
    case Part::Input: return machine.inputs.value(item.id).name;
    case Part::Action: return machine.actions.value(item.id).name;
    case Part::Event: return machine.events.value(item.id).name;
    case Part::Enum: return machine.enums.value(item.id).name;
    case Part::Function: return machine.functions.value(item.id).name;
    case Part::Curve: return machine.curves.value(item.id).name;
    }
    return {};
}

QString describe(const Machine& machine, Item item) {
    switch (item.part) {
    case Part::Machine: return machine.name;
    case Part::State: return displayName(machine, item.id);
    case Part::Transition: {
        const Transition& transition = machine.transitions[item.id];
        const QString source = displayName(machine, transition.source);
        const QString ends = transition.isReaction() ? Tr::tr("reaction in %1").arg(source)
                                                     : source + " → " + targetName(machine, transition);
        return transition.name.isEmpty() ? ends : ends + " (" + transition.name + ')';
    }
    case Part::Parameter: return Tr::tr("parameter %1").arg(nameOf(machine, item));
    case Part::Variable: return Tr::tr("variable %1").arg(nameOf(machine, item));
    case Part::Input: return Tr::tr("input %1").arg(nameOf(machine, item));
    case Part::Action: return Tr::tr("action %1").arg(nameOf(machine, item));
    case Part::Event: return Tr::tr("event %1").arg(nameOf(machine, item));
    case Part::Enum: return Tr::tr("enum %1").arg(nameOf(machine, item));
    case Part::Function: return Tr::tr("function %1").arg(nameOf(machine, item));
    case Part::Curve: return Tr::tr("curve %1").arg(nameOf(machine, item));
    }
    return {};
}

void rewriteSources(Machine& machine, const std::function<QString(const Site&, const QString&)>& rewrite) {
    // An unchanged value is left alone, so that it stays shared with earlier versions of the document.
    const auto withCopy = [](auto& store, int id, const auto& use) {
        auto copy = store[id];
        use(copy);
        if (copy != store[id])
            store.edit(id) = std::move(copy);
    };
    visitSources(machine, withCopy, [&](const Site& site, QString& text) { text = rewrite(site, text); });
}

void forEachSource(const Machine& machine, const std::function<void(const Site&, const QString&)>& visit) {
    visitSources(machine, [](const auto& store, int id, const auto& use) { use(store[id]); }, visit);
}

} // namespace sandtable
