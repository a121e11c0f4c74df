#include "playback/session.h"

#include "debug/replays.h"

namespace sandtable::ui {

void TickOutcome::markBreak(debug::Run& run, bool mayBreak) {
    if (!mayBreak || hasParted || !isAsSaved)
        hit.reset();
    if (hit)
        run.markBreak(hit->agent, hit->text);
}

TickOutcome outcomeOfTick(const sim::Debuggee& debuggee, int followed, debug::BreakpointMonitor& monitor) {
    const bool followsMachine = debuggee.programOf(followed) != nullptr;
    const auto isChange = [&](const sim::Happening& happening) {
        return happening.kind == sim::Happening::Kind::Change && (!followsMachine || happening.agent == followed);
    };
    return {.hasChanged = std::ranges::any_of(debuggee.happenings(), isChange),
            .hit = monitor.check(debuggee),
            .happenings = debuggee.happenings()};
}

Session::Session(const Plan& plan) : m_run(plan.recipe), m_saved(plan.saved) {
    if (plan.earlier)
        m_comparison.emplace(*plan.earlier);
}

void Session::catchUp(const Session& later) {
    // Names every member, so that a new one does not compile until it is copied.
    const auto& [run, comparison, saved, breakpoints, monitor, edited, adopted] = later;
    m_run.catchUp(run);
    if (comparison)
        m_comparison->catchUp(*comparison);
    else
        m_comparison.reset();
    m_saved = saved;
    m_breakpoints = breakpoints;
    m_monitor = monitor;
    m_edited = edited;
    m_adopted = adopted;
}

void Session::setBreakpoints(const QList<debug::Breakpoint>& breakpoints) {
    if (std::exchange(m_breakpoints, breakpoints) != breakpoints)
        m_monitor = {breakpoints, m_run.present()};
}

TickOutcome Session::tick(int followed, bool mayBreak) {
    TickOutcome outcome;
    m_run.step([&](const sim::Simulation& simulation) {
        outcome = outcomeOfTick(simulation, followed, m_monitor);
        outcome.isAsSaved = debug::matches(m_saved, simulation);
    });
    outcome.hasParted = m_comparison && m_comparison->partsFrom(m_run);
    if (!outcome.isAsSaved)
        outcome.whyNotAsSaved = debug::whyItMayDiffer(std::exchange(m_saved, {}));
    outcome.markBreak(m_run, mayBreak);
    return outcome;
}

void Session::seek(Tick tick) {
    m_run.seek(std::clamp<Tick>(tick, 0, m_run.end()));
    if (m_comparison)
        m_comparison->keepUpWith(m_run);
    m_monitor = {m_breakpoints, m_run.present()};
}

void Session::command(const sim::Command& command) {
    give(command);
    // The future that this has replaced may have held an edit.
    if (m_adopted && m_run.simulation().world().setup != m_adopted)
        adopt(m_edited);
}

void Session::adopt(const Document& edited) {
    m_edited = edited;
    m_adopted = sim::remakeSetup(m_run.simulation().setup(), edited).setup;
    if (m_adopted)
        give(sim::Command::adopting(m_adopted));
}

void Session::give(const sim::Command& command) {
    m_run.command(command);
    m_saved = {};
    if (m_comparison)
        m_comparison->forgetAfter(m_run.tick());
}

} // namespace sandtable::ui
