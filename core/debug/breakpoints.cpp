#include "debug/breakpoints.h"

#include "base/lists.h"
#include "base/tr.h"

namespace sandtable::debug {
namespace {

bool concerns(const Breakpoint& breakpoint, const sim::Debuggee& debuggee, int agent) {
    const engine::Program* program = debuggee.programOf(agent);
    return program && program->machine.id == breakpoint.machine &&
           (breakpoint.agent == engine::none || breakpoint.agent == agent);
}

int whoDid(const Breakpoint& breakpoint, const sim::Debuggee& debuggee) {
    using Kind = sim::Happening::Kind;
    const Kind kind = breakpoint.on == Breakpoint::On::Enter   ? Kind::Entered
                      : breakpoint.on == Breakpoint::On::Leave ? Kind::Left
                                                               : Kind::Fired;
    for (const sim::Happening& happening : debuggee.happenings()) {
        if (happening.kind != kind || !concerns(breakpoint, debuggee, happening.agent))
            continue;
        const engine::Program& program = *debuggee.programOf(happening.agent);
        if ((kind == Kind::Fired ? program.transitions[happening.first].id : program.states[happening.first].id) ==
            breakpoint.id)
            return happening.agent;
    }
    return engine::none;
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
            m_entries.push_back({breakpoint, Probe(breakpoint.condition)});
    check(debuggee);
}

int BreakpointMonitor::whoBegan(Entry& entry, const sim::Debuggee& debuggee) {
    int first = engine::none;
    const QSet<int> held = std::exchange(entry.holding, {});
    for (int agent = 0; agent < debuggee.agentCount(); ++agent) {
        if (!concerns(entry.breakpoint, debuggee, agent) || entry.probe.read(debuggee, agent).value_or(0) == 0)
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
        const int agent = entry.breakpoint.on == Breakpoint::On::Condition ? whoBegan(entry, debuggee)
                                                                           : whoDid(entry.breakpoint, debuggee);
        if (agent != engine::none && !hit)
            hit = {agent,
                   debuggee.nameOf(agent) + ' ' + describe(entry.breakpoint, debuggee.programOf(agent)->machine)};
    }
    return hit;
}

} // namespace sandtable::debug
