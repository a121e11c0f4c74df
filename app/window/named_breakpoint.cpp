#include "window/named_breakpoint.h"

#include "base/lists.h"
#include "edits/rename.h"

namespace sandtable::ui {
namespace {

using debug::Breakpoint;

/// The settings hold the words, so that they do not depend on the order of the enum.
const QMap<Breakpoint::On, QString>& wordsForOn() {
    static const QMap<Breakpoint::On, QString> words{{Breakpoint::On::Enter, "enter"},
                                                     {Breakpoint::On::Leave, "leave"},
                                                     {Breakpoint::On::Fire, "fire"},
                                                     {Breakpoint::On::Condition, "condition"}};
    return words;
}

QList<TransitionId> transitionsTo(const Machine& machine, StateId source, const QString& target) {
    QList<TransitionId> ids = machine.states[source].transitions;
    ids.removeIf([&](TransitionId id) { return targetName(machine, machine.transitions[id]) != target; });
    return ids;
}

TransitionId transitionCalled(const NamedBreakpoint& named, const Machine& machine, Matching matching) {
    const QList<TransitionId> ids =
        transitionsTo(machine, named.state.isEmpty() ? rootState : findState(machine, named.state), named.target);
    const TransitionId inPlace = ids.value(named.ordinal, noId);
    for (const TransitionId id : QList{inPlace} + ids)
        if (id != noId && triggerText(machine.transitions[id]) == named.trigger)
            return id;
    return matching == Matching::ByTrigger ? noId : inPlace;
}

/// The new names, by the symbols of a document whose first machine is `before`.
QHash<edits::Symbol, QString> renamesBetween(const Machine& before, const Machine& after) {
    QHash<edits::Symbol, QString> names;
    for (const StateId id : before.states.differences(after.states))
        if (before.states.contains(id) && after.states.contains(id) && before.states[id].name != after.states[id].name)
            names[edits::symbolOf(0, {Part::State, id})] = after.states[id].name;
    const auto compare = [&](Part part, auto list) {
        const QStringList was = namesOf(before.*list);
        const QStringList now = namesOf(after.*list);
        for (int index = 0; index < was.size() && was.size() == now.size(); ++index)
            if (!now.contains(was[index]) && !was.contains(now[index]))
                names[edits::symbolOf(0, {part, index})] = now[index];
    };
    compare(Part::Parameter, &Machine::parameters);
    compare(Part::Variable, &Machine::variables);
    compare(Part::Input, &Machine::inputs);
    compare(Part::Function, &Machine::functions);
    compare(Part::Curve, &Machine::curves);
    return names;
}

} // namespace

QVariantMap NamedBreakpoint::toSettings() const {
    return {{"on", wordsForOn()[breakpoint.on]},
            {"enabled", breakpoint.isEnabled},
            {"condition", breakpoint.condition},
            {"agentNumber", breakpoint.agent},
            {"machine", machine},
            {"state", state},
            {"target", target},
            {"ordinal", ordinal},
            {"trigger", trigger},
            {"agent", agent}};
}

NamedBreakpoint NamedBreakpoint::fromSettings(const QVariantMap& settings) {
    const auto text = [&](const char* key) { return settings[key].toString(); };
    return {{.on = wordsForOn().key(text("on")),
             .condition = text("condition"),
             .agent = std::max(engine::none, settings.value("agentNumber", engine::none).toInt()),
             .isEnabled = settings["enabled"].toBool()},
            text("machine"),
            text("state"),
            text("target"),
            settings["ordinal"].toInt(),
            text("trigger"),
            text("agent")};
}

std::optional<NamedBreakpoint> named(const Breakpoint& breakpoint, const Document& document, const sim::Debuggee* run) {
    const int index = indexWithId(document.machines, breakpoint.machine);
    if (index < 0)
        return std::nullopt;
    const Machine& machine = document.machines[index];
    NamedBreakpoint result{breakpoint, machine.name};
    result.breakpoint.machine = 0;
    result.breakpoint.id = noId;
    if (run && breakpoint.agent != engine::none && breakpoint.agent < run->agentCount())
        result.agent = run->nameOf(breakpoint.agent);
    if (breakpoint.item().part == Part::State) {
        if (!machine.states.contains(breakpoint.id))
            return std::nullopt;
        result.state = machine.states[breakpoint.id].name;
    } else if (breakpoint.item().part == Part::Transition) {
        if (!machine.transitions.contains(breakpoint.id))
            return std::nullopt;
        const Transition& transition = machine.transitions[breakpoint.id];
        result.state = machine.states[transition.source].name;
        result.target = targetName(machine, transition);
        result.ordinal = transitionsTo(machine, transition.source, result.target).indexOf(breakpoint.id);
        result.trigger = triggerText(transition);
    }
    return result;
}

std::optional<Breakpoint> resolved(const NamedBreakpoint& named, const Document& document, const sim::Debuggee* run,
                                   Matching matching) {
    const Machine* machine = findNamed(document.machines, named.machine);
    if (!machine)
        return std::nullopt;
    Breakpoint breakpoint = named.breakpoint;
    breakpoint.machine = machine->id;
    for (int agent = 0; run && !named.agent.isEmpty() && agent < run->agentCount(); ++agent)
        if (run->nameOf(agent) == named.agent)
            breakpoint.agent = agent;
    if (breakpoint.on == Breakpoint::On::Condition)
        return breakpoint;
    breakpoint.id = breakpoint.on == Breakpoint::On::Fire ? transitionCalled(named, *machine, matching)
                                                          : findState(*machine, named.state);
    return breakpoint.id == noId ? std::nullopt : std::optional(breakpoint);
}

Breakpoint followingRenames(Breakpoint breakpoint, const Document& before, const Document& after) {
    const int was = indexWithId(before.machines, breakpoint.machine);
    const int now = indexWithId(after.machines, breakpoint.machine);
    if (breakpoint.condition.isEmpty() || was < 0 || now < 0)
        return breakpoint;
    Machine machine = before.machines[was];
    const QHash<edits::Symbol, QString> names = renamesBetween(machine, after.machines[now]);
    // Among the machine's own conditions, it is renamed like any other.
    machine.never = {breakpoint.condition};
    if (!names.isEmpty())
        breakpoint.condition =
            edits::withFreeNames({.machines = {machine}, .functions = before.functions, .curves = before.curves}, names)
                .machines.first()
                .never.first();
    return breakpoint;
}

} // namespace sandtable::ui
