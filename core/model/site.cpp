#include "model/site.h"

#include "base/lists.h"
#include "base/tr.h"

namespace sandtable {
namespace {

struct Rewriter {
    const std::function<QString(const Site&, const QString&)>& rewrite;
    Item item;

    void operator()(Field field, QString& text, int line = 0) const {
        if (!text.isEmpty())
            text = rewrite({item, field, line}, text);
    }

    void operator()(Field field, QStringList& lines) const {
        for (int line = 0; line < lines.size(); ++line)
            (*this)(field, lines[line], line);
    }

    State operator()(State state) const {
        (*this)(Field::Each, state.rule.each.in);
        (*this)(Field::When, state.rule.when);
        (*this)(Field::Score, state.rule.score);
        (*this)(Field::Busy, state.rule.busy);
        (*this)(Field::Cooldown, state.rule.cooldown);
        (*this)(Field::Margin, state.margin);
        (*this)(Field::Claim, state.claim);
        (*this)(Field::Limit, state.limit);
        (*this)(Field::Enter, state.enter);
        (*this)(Field::Task, state.task);
        (*this)(Field::Do, state.act);
        (*this)(Field::Until, state.until);
        (*this)(Field::Lasts, state.lasts);
        (*this)(Field::FailsIf, state.failsIf);
        (*this)(Field::Timeout, state.timeout);
        (*this)(Field::Exit, state.exit);
        return state;
    }

    Transition operator()(Transition transition) const {
        (*this)(Field::When, transition.when);
        (*this)(Field::HeldFor, transition.heldFor);
        (*this)(Field::After, transition.after);
        (*this)(Field::Every, transition.every);
        (*this)(Field::Cooldown, transition.cooldown);
        (*this)(Field::Do, transition.actions);
        return transition;
    }

    FunctionDefinition operator()(FunctionDefinition function) const {
        (*this)(Field::Value, function.value);
        (*this)(Field::Each, function.each.in);
        (*this)(Field::When, function.when);
        (*this)(Field::Score, function.score);
        return function;
    }

    /// Leaves an unchanged value alone, so that it stays shared with earlier versions of the document.
    template <class T>
    void apply(Store<T>& store) const {
        T rewritten = (*this)(store[item.id]);
        if (rewritten != store[item.id])
            store.edit(item.id) = std::move(rewritten);
    }
};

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
    for (const StateId state : statesInside(machine))
        Rewriter{rewrite, {Part::State, state}}.apply(machine.states);
    for (const TransitionId transition : allTransitions(machine))
        Rewriter{rewrite, {Part::Transition, transition}}.apply(machine.transitions);
    for (int input = 0; input < countOf(machine.inputs); ++input)
        Rewriter{rewrite, {Part::Input, input}}(Field::Preview, machine.inputs[input].preview);
    for (int action = 0; action < countOf(machine.actions); ++action)
        Rewriter{rewrite, {Part::Action, action}}(Field::Preview, machine.actions[action].preview);
    for (int event = 0; event < countOf(machine.events); ++event)
        Rewriter{rewrite, {Part::Event, event}}(Field::Keep, machine.events[event].keep);
    for (int function = 0; function < countOf(machine.functions); ++function)
        machine.functions[function] = Rewriter{rewrite, {Part::Function, function}}(machine.functions[function]);
    Rewriter{rewrite, {}}(Field::Assume, machine.assume);
    Rewriter{rewrite, {}}(Field::Never, machine.never);
}

void forEachSource(const Machine& machine, const std::function<void(const Site&, const QString&)>& visit) {
    Machine copy = machine;
    rewriteSources(copy, [&](const Site& site, const QString& text) {
        visit(site, text);
        return text;
    });
}

} // namespace sandtable
