#include "debug/breakpoints.h"

#include "base/lists.h"
#include "base/tr.h"
#include "debug/origins.h"

namespace sandtable::debug {
namespace {

bool concerns(const Breakpoint& breakpoint, const sim::Debuggee& debuggee, int agent) {
    return debuggee.programOf(agent) && (breakpoint.agent == engine::none || breakpoint.agent == agent);
}

struct Deed {
    int agent = engine::none;
    int copy = noId; ///< The state's or transition's id in the agent's program.
};

Deed whoDid(const Breakpoint& breakpoint, const sim::Debuggee& debuggee) {
    using Kind = sim::Happening::Kind;
    const Kind kind = breakpoint.on == Breakpoint::On::Enter   ? Kind::Entered
                      : breakpoint.on == Breakpoint::On::Leave ? Kind::Left
                                                               : Kind::Fired;
    for (const sim::Happening& happening : debuggee.happenings()) {
        if (happening.kind != kind || !concerns(breakpoint, debuggee, happening.agent))
            continue;
        const engine::Program& program = *debuggee.programOf(happening.agent);
        const Item item = kind == Kind::Fired ? Item{Part::Transition, program.transitions[happening.first].id}
                                              : Item{Part::State, program.states[happening.first].id};
        if (Origins(debuggee, happening.agent).of(item) == Origin{breakpoint.machine, breakpoint.item()})
            return {happening.agent, item.id};
    }
    return {};
}

/// As the agent's program has it, which tells the uses of an inner machine apart: "enters Patrol/Pause".
QString describeHit(Breakpoint breakpoint, const sim::Debuggee& debuggee, int agent, int copy) {
    breakpoint.id = copy;
    return debuggee.nameOf(agent) + ' ' + describe(breakpoint, debuggee.programOf(agent)->machine);
}

} // namespace

QString describe(const Breakpoint& breakpoint, const Machine& machine) {
    switch (breakpoint.on) {
    case Breakpoint::On::Enter: return Tr::tr("enters %1").arg(displayName(machine, breakpoint.id));
    case Breakpoint::On::Leave: return Tr::tr("leaves %1").arg(displayName(machine, breakpoint.id));
    case Breakpoint::On::Fire: return Tr::tr("fires %1").arg(sandtable::describe(machine, breakpoint.item()));
    case Breakpoint::On::Condition: return Tr::tr("meets %1").arg(breakpoint.condition);
    }
    Q_UNREACHABLE();
}

BreakpointMonitor::BreakpointMonitor(const QList<Breakpoint>& breakpoints, const sim::Debuggee& debuggee) {
    for (const Breakpoint& breakpoint : breakpoints)
        if (breakpoint.isEnabled)
            m_entries.push_back({breakpoint});
    check(debuggee);
}

bool BreakpointMonitor::holds(Entry& entry, const sim::Debuggee& debuggee, int agent) {
    const engine::Program* program = debuggee.programOf(agent);
    if (!entry.probes.contains(program)) {
        QList<Probe>& probes = entry.probes[program];
        if (const Breakpoint& breakpoint = entry.breakpoint; runsMachine(debuggee, agent, breakpoint.machine))
            for (const QString& copy :
                 Origins(debuggee, agent).copiesOfCondition(breakpoint.machine, breakpoint.condition))
                probes << Probe(copy);
    }
    return std::ranges::any_of(entry.probes[program],
                               [&](Probe& probe) { return probe.read(debuggee, agent).value_or(0) != 0; });
}

int BreakpointMonitor::whoBegan(Entry& entry, const sim::Debuggee& debuggee) {
    if (std::exchange(entry.programs, debuggee.programs()) != debuggee.programs())
        entry.probes.clear();
    int first = engine::none;
    const QSet<int> held = std::exchange(entry.holding, {});
    for (int agent = 0; agent < debuggee.agentCount(); ++agent) {
        if (!concerns(entry.breakpoint, debuggee, agent) || !holds(entry, debuggee, agent))
            continue;
        entry.holding << agent;
        if (first == engine::none && !held.contains(agent))
            first = agent;
    }
    return first;
}

std::optional<BreakpointMonitor::Hit> BreakpointMonitor::check(const sim::Debuggee& debuggee) {
    std::optional<Hit> hit;
    for (Entry& entry : m_entries) {
        const auto [agent, copy] = entry.breakpoint.on == Breakpoint::On::Condition
                                       ? Deed{whoBegan(entry, debuggee)}
                                       : whoDid(entry.breakpoint, debuggee);
        if (agent != engine::none && !hit)
            hit = {agent, describeHit(entry.breakpoint, debuggee, agent, copy), entry.breakpoint.machine};
    }
    return hit;
}

} // namespace sandtable::debug
