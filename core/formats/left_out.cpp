#include "formats/left_out.h"

#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "formats/state_keys.h"
#include "model/keywords.h"
#include "model/site.h"

namespace sandtable::left_out {
namespace {

/// The sentence with the list in it, or nothing for an empty list.
QStringList naming(const QString& sentence, const QStringList& names) {
    return names.isEmpty() ? QStringList() : QStringList{sentence.arg(names.join(", "))};
}

QStringList onlyIf(bool applies, const QString& text) {
    return applies ? QStringList{text} : QStringList();
}

QStringList statesWhere(const Machine& machine, const std::function<bool(const State&)>& has) {
    QStringList names;
    for (const StateId id : statesInside(machine))
        if (has(machine.states[id]))
            names << machine.states[id].name;
    return names;
}

using Keys = QList<std::pair<QString, QString>>;

/// "Walk (task, timeout)" for each state that has any of the keys.
QStringList statesWithKeys(const Machine& machine, Keys (*keysOf)(const State&)) {
    QStringList described;
    for (const StateId id : statesInside(machine)) {
        QStringList keys;
        for (const auto& [key, value] : keysOf(machine.states[id]))
            keys << onlyIf(!value.isEmpty(), key);
        if (!keys.isEmpty())
            described << QString("%1 (%2)").arg(machine.states[id].name, keys.join(", "));
    }
    return described;
}

Keys ruleKeysOf(const State& state) {
    const Rule& rule = state.rule;
    return {{"each", rule.each.name + rule.each.in},
            {"when", rule.when},
            {"score", rule.score},
            {"busy", rule.busy},
            {"urgent", rule.urgent ? "true" : ""},
            {"repeat", rule.repeat ? "true" : ""},
            {"cooldown", rule.cooldown},
            {"margin", state.margin}};
}

QStringList declarations(const Machine& machine) {
    QStringList notices = naming(Tr::tr("Declarations, with their values and previews, are left out: %1."),
                                 namesOf(machine.parameters + machine.variables + machine.inputs) +
                                     namesOf(machine.actions) + namesOf(machine.events) + namesOf(machine.enums) +
                                     namesOf(machine.functions) + namesOf(machine.curves));
    for (const Event& event : machine.events)
        if (!event.keep.isEmpty())
            notices << Tr::tr("The “keep” of the event “%1” is left out.").arg(event.name);
    for (const StateId id : statesInside(machine)) {
        const State& state = machine.states[id];
        if (!state.machine.isEmpty())
            notices << Tr::tr("The machine “%1” inside “%2” is left out.").arg(state.machine, state.name);
        if (!state.arguments.isEmpty())
            notices
                << Tr::tr("The arguments of “%1” are left out: %2.").arg(state.name, state.arguments.keys().join(", "));
    }
    return notices;
}

QStringList transitionNotes(const Machine& machine) {
    QStringList described;
    for (const TransitionId id : allTransitions(machine))
        if (!(machine.transitions[id].name + machine.transitions[id].note).isEmpty())
            described << describe(machine, {Part::Transition, id});
    return naming(Tr::tr("The names and notes of transitions are left out: %1."), described);
}

/// An import controls a unit, which takes nothing from a machine that controlled nothing.
QStringList settings(const Machine& machine) {
    return onlyIf(machine.rules != RuleSet::Game,
                  Tr::tr("The “%1” rules are left out. An import has “game” rules, under which it runs differently.")
                      .arg(keywordFor(machine.rules))) +
           onlyIf(machine.controls == Controls::Army,
                  Tr::tr("That the machine controls an army is left out. An import controls a unit.")) +
           onlyIf(machine.interval != Machine().interval,
                  Tr::tr("The interval of %1 s is left out.").arg(numberText(machine.interval)));
}

QStringList nesting(const Machine& machine) {
    const auto holdsStates = [](const State& state) { return !state.children.isEmpty(); };
    const auto namesItsStart = [](const State& state) { return state.initial != noId; };
    return naming(Tr::tr("Nesting is left out, so states are written beside those that hold them: %1."),
                  statesWhere(machine, holdsStates)) +
           naming(Tr::tr("Where these states start is left out: %1."), statesWhere(machine, namesItsStart));
}

QStringList missingTargets(const Machine& machine) {
    QStringList notices;
    for (const TransitionId id : allTransitions(machine))
        if (const QString& name = machine.transitions[id].unknownTarget; !name.isEmpty())
            notices << Tr::tr("There is no state “%1”, so the transition to it is written as a reaction.").arg(name);
    return notices;
}

QStringList noticesOf(const Machine& machine, Detail detail) {
    switch (detail) {
    case Detail::Settings: return settings(machine);
    case Detail::MachineNote: return onlyIf(!machine.note.isEmpty(), Tr::tr("The machine's note is left out."));
    case Detail::Direction:
        return onlyIf(machine.diagram.direction != Direction::Automatic,
                      Tr::tr("The diagram's direction is left out."));
    case Detail::Nesting: return nesting(machine);
    case Detail::Kinds:
        return naming(Tr::tr("The kinds of these states are left out: %1."),
                      statesWhere(machine, [](const State& state) { return state.kind != StateKind::Plain; }));
    case Detail::StateActions:
        return naming(
            Tr::tr("The “enter”, “do” and “exit” actions of these states are left out: %1."),
            statesWhere(machine, [](const State& state) { return !(state.enter + state.act + state.exit).isEmpty(); }));
    case Detail::StateNotes:
        return naming(Tr::tr("The notes of these states are left out: %1."),
                      statesWhere(machine, [](const State& state) { return !state.note.isEmpty(); }));
    case Detail::RuleKeys:
        return naming(Tr::tr("What decides between rules is left out: %1."), statesWithKeys(machine, ruleKeysOf));
    case Detail::TaskKeys:
        return naming(Tr::tr("Tasks, endings and claims are left out: %1."), statesWithKeys(machine, taskKeysOf));
    case Detail::TransitionNotes: return transitionNotes(machine);
    case Detail::MissingTargets: return missingTargets(machine);
    }
    return {};
}

QStringList furtherStates(const Machine& machine) {
    QStringList targets;
    for (const TransitionId id : allTransitions(machine))
        for (const QString& name : machine.transitions[id].alsoTo)
            targets << Tr::tr("%1 of %2").arg(name, describe(machine, {Part::Transition, id}));
    QStringList starts;
    for (const StateId id : QList{rootState} + statesInside(machine)) {
        const State& state = machine.states[id];
        const bool isDeep =
            state.initial != noId && !isHistory(state.kind) && state.initial != initialChild(machine, id);
        starts << onlyIf(isDeep, machine.states[state.initial].name)
               << onlyIf(!state.unknownInitial.isEmpty(), state.unknownInitial) << state.alsoInitial;
    }
    return naming(Tr::tr("A transition is written with one target, so these further targets are left out: %1."),
                  targets) +
           naming(Tr::tr("A start is written to one direct child, so these initial states are left out: %1."), starts);
}

QStringList drawing(const Machine& machine) {
    const Diagram& diagram = machine.diagram;
    QStringList comments;
    for (const Comment& comment : diagram.comments)
        comments << Tr::tr("“%1”").arg(comment.text.section('\n', 0, 0));
    QStringList coloured;
    bool isArranged = diagram.routes != Store<Route>();
    for (const StateId id : QList{rootState} + statesInside(machine)) {
        Placement placement = diagram.placements[id];
        coloured << onlyIf(!std::exchange(placement.color, {}).isEmpty(), displayName(machine, id));
        isArranged = isArranged || placement != Placement();
    }
    return naming(Tr::tr("The diagram's comments and frames are left out: %1."), comments) +
           naming(Tr::tr("The colours of these states are left out: %1."), coloured) +
           onlyIf(isArranged,
                  Tr::tr("The diagram's layout is left out: positions, bends, folding, widths and shades."));
}

} // namespace
} // namespace sandtable::left_out

namespace sandtable {

QStringList leftOutOf(const Machine& machine, const QList<Detail>& held) {
    using enum Detail;
    QStringList notices = left_out::declarations(machine) + left_out::furtherStates(machine);
    for (const Detail detail : {Settings, Nesting, Kinds, StateActions, RuleKeys, TaskKeys, MissingTargets, MachineNote,
                                StateNotes, TransitionNotes, Direction})
        if (!held.contains(detail))
            notices += left_out::noticesOf(machine, detail);
    return notices +
           left_out::onlyIf(!(machine.assume + machine.never).isEmpty(),
                            Tr::tr("The conditions under “assume” and “never” are left out.")) +
           left_out::drawing(machine);
}

QStringList leftOutAround(const Document& whole, int machine) {
    using left_out::naming;
    using left_out::onlyIf;
    const Document document = ownPartOf(whole);
    QStringList others = namesOf(document.machines);
    others.removeOne(whole.machines[machine].name);
    const QStringList common = namesOf(document.functions) + namesOf(document.curves);
    const Document imported = withScenario({.machines = {whole.machines[machine]}});
    const QStringList rest =
        onlyIf(!document.scenarios.isEmpty() && document.scenarios != imported.scenarios, Tr::tr("scenarios")) +
        onlyIf(!document.kinds.isEmpty() && document.kinds != imported.kinds, Tr::tr("unit kinds")) +
        onlyIf(!document.skills.isEmpty(), Tr::tr("skills")) + onlyIf(!document.items.isEmpty(), Tr::tr("items")) +
        onlyIf(!document.tests.isEmpty(), Tr::tr("tests")) + onlyIf(!document.sweeps.isEmpty(), Tr::tr("sweeps")) +
        onlyIf(!document.accepted.isEmpty(), Tr::tr("accepted warnings")) +
        onlyIf(!document.exports.isEmpty(), Tr::tr("list of exports")) +
        onlyIf(document.replay != Replay(), Tr::tr("saved run"));
    return naming(Tr::tr("The document's functions and curves are left out: %1."), common) +
           naming(Tr::tr("The document's other machines are left out: %1."), others) +
           naming(Tr::tr("The document's libraries are left out: %1."), document.libraries) +
           naming(Tr::tr("The rest of the document is left out: its %1."), rest);
}

} // namespace sandtable
