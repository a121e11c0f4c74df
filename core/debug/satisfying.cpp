#include "debug/satisfying.h"

#include "base/tr.h"
#include "debug/condition_search.h"
#include "vocabulary/scope.h"

namespace sandtable::debug {
namespace {

using engine::none;
using sim::Command;

/// How long a timer is waited for.
constexpr int longestWaitSeconds = 120;

QString titleOfTransition(const engine::Program& program, int transition) {
    return describe(program.machine, {Part::Transition, program.transitions[transition].id});
}

std::vector<Command> commandsFor(const engine::Program& program, int agent, int event,
                                 const std::vector<Setting>& settings) {
    std::vector<Command> commands;
    const engine::Range values = event == none ? engine::Range() : program.events[event].values;
    Command send{.kind = CommandKind::Send, .agent = agent, .index = event};
    send.values.resize(values.count);
    for (const Setting& setting : settings) {
        if (setting.op == engine::Op::EventValue)
            send.values[setting.index - values.first] = setting.value;
        else
            commands.push_back(
                {.kind = setting.op == engine::Op::Input ? CommandKind::SetInput : CommandKind::SetVariable,
                 .agent = agent,
                 .value = setting.value,
                 .index = setting.index});
    }
    if (event != none)
        commands.push_back(send);
    return commands;
}

/// Plays the commands in a copy of the run, to find when the transition fires or what keeps it from firing.
void rehearse(const sim::Simulation& simulation, int agent, int transition, Satisfaction& plan) {
    const engine::Program& program = *simulation.programOf(agent);
    const engine::TransitionCode& code = program.transitions[transition];
    const bool isTimed =
        code.heldFor != none || code.after.node != none || code.every.node != none || code.cooldown != none;
    const bool waits = isTimed && eventsOf(program, code).isEmpty();
    const Tick longest = Tick{longestWaitSeconds} * simulation.setup().scenario.ticksPerSecond;
    plan.ticks = std::min(ticksToNextThink(simulation, agent), longest);

    sim::Simulation copy(simulation.world().setup, 0);
    copy.restore(simulation.world());
    for (const Command& command : plan.commands)
        copy.command(command);
    int other = none;
    for (Tick tick = 1; tick <= (waits ? longest : plan.ticks); ++tick) {
        copy.step();
        for (const sim::Happening& happening : copy.happenings()) {
            if (happening.kind != sim::Happening::Kind::Fired || happening.agent != agent)
                continue;
            if (happening.first == transition) {
                plan.ticks = tick;
                return;
            }
            other = program.transitions[happening.first].target == none ? other : happening.first;
        }
        if (!engine::isActive(program, copy.memoryOf(agent), code.source)) {
            plan.obstacle = other == none ? Tr::tr("“%1” is left before it can fire.").arg(program.nameOf(code.source))
                                          : Tr::tr("%1 comes first.").arg(titleOfTransition(program, other));
            return;
        }
    }
    plan.obstacle = isTimed ? Tr::tr("Its condition is true, but its time has not come. Why has the details.")
                            : Tr::tr("Its condition is true, but it does not fire. Why has the reason.");
}

} // namespace

Satisfaction satisfy(const sim::Simulation& simulation, int agent, int transition) {
    const engine::Program& program = *simulation.programOf(agent);
    const engine::TransitionCode& code = program.transitions[transition];
    const Transition& written = program.machine.transitions[code.id];
    if (!engine::hasStarted(simulation.memoryOf(agent)))
        return {.obstacle = Tr::tr("The machine has not started yet.")};
    if (!engine::isActive(program, simulation.memoryOf(agent), code.source))
        return {.obstacle = Tr::tr("It leaves “%1”, which is not active.").arg(program.nameOf(code.source))};
    const int event = eventsOf(program, code).value(0, none);
    if (event == none && !written.on.isEmpty())
        return {.obstacle = Tr::tr("It waits for “%1”, which cannot be sent by hand.").arg(written.on)};
    const std::optional<std::vector<Setting>> settings =
        code.when == none ? std::vector<Setting>() : settingsThatSatisfy(simulation, agent, code.when, event);
    if (!settings)
        return {.obstacle = Tr::tr("No values of inputs or variables were found that make “%1” true. Force the "
                                   "transition to fire it anyway.")
                                .arg(written.when)};
    Satisfaction plan{.isPossible = true, .commands = commandsFor(program, agent, event, *settings)};
    rehearse(simulation, agent, transition, plan);
    return plan;
}

QList<int> eventsOf(const engine::Program& program, const engine::TransitionCode& transition) {
    const std::span<const int> prefixes = program.listIn(transition.prefixes);
    QList<int> events = prefixes.empty() ? QList{transition.event} : QList<int>(prefixes.begin(), prefixes.end());
    events.removeIf([&](int event) {
        return event == none || program.events[event].name == anyEvent ||
               program.events[event].name.startsWith(donePrefix);
    });
    return events;
}

QList<int> awaitedEvents(const engine::Program& program, engine::ConstMemory memory) {
    QList<int> awaited;
    if (!engine::hasStarted(memory) || engine::hasEnded(program, memory))
        return awaited;
    const auto collect = [&](int state) {
        for (const engine::TransitionCode& transition : program.transitionsOf(state))
            for (const int event : eventsOf(program, transition))
                if (!awaited.contains(event))
                    awaited << event;
    };
    collect(0);
    engine::forEachActive(program, memory, collect);
    return awaited;
}

bool isSetByHand(const engine::Datum& input) {
    return input.preview == none && input.statusOf == none;
}

Tick ticksToNextThink(const sim::Simulation& simulation, int agent) {
    const sim::Agent& thinker = simulation.world().agents[agent];
    const Milliseconds due = thinker.startedAt + toMilliseconds(static_cast<double>(thinker.thinks) *
                                                                simulation.programOf(agent)->machine.interval);
    const Tick now = simulation.world().tick;
    Tick tick = std::max(now, due * simulation.setup().scenario.ticksPerSecond / 1000 - 1);
    while (simulation.setup().timeAt(tick) < due)
        ++tick;
    return tick - now + 1;
}

} // namespace sandtable::debug
