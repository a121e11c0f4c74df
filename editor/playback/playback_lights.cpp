// What the run shows on a diagram.

#include "base/failure.h"
#include "playback/playback.h"
#include "render/lingering.h"

namespace sandtable::ui {

const std::optional<debug::Thought>& Playback::thought() const {
    static const std::optional<debug::Thought> nothing;
    if (!isUnderWay() || isPlaying() || !followedProgram())
        return nothing;
    if (!m_log)
        return m_hindsight.thought(m_sessions, m_followed);
    if (!std::exchange(m_knowsLoggedThought, true)) {
        m_loggedThought.reset();
        // Without room for a second player there are no reasons, but the log is sound.
        attempt([this] { m_loggedThought = debug::lastThought(*run(), m_followed); });
    }
    return m_loggedThought;
}

QList<debug::Search> Playback::searches() const {
    return hasBegun() && followedProgram() ? m_hindsight.searches(m_sessions, m_followed, isPlaying())
                                           : QList<debug::Search>();
}

void Playback::setShowsHeat(bool shows) {
    m_showsHeat = shows;
    emit advanced();
}

render::Live Playback::live() const {
    const int machine = m_document.machine().id;
    const int agent = agentOfMachine();
    render::Live live;
    if (agent != engine::none && isUnderWay()) {
        live = render::liveView(*debuggee(), agent);
        addPast(live, agent);
    }
    for (const debug::Breakpoint& breakpoint : m_breakpoints)
        if (breakpoint.machine == machine && breakpoint.isEnabled)
            live.breakpoints << breakpoint.item();
    if (simulation())
        for (const auto& [owner, rule] : simulation()->world().muted)
            if (owner == machine)
                live.muted << Item{Part::State, rule};
    if (m_showsHeat && isUnderWay()) {
        const debug::Heat heat = run()->history().heat(machine, run()->tick());
        live.heat = {heat.shares, heat.firings};
    }
    return live;
}

void Playback::addPast(render::Live& live, int agent) const {
    const double lasts = render::ticksOfFlash(debuggee()->ticksPerSecond(), m_speed);
    const Tick now = run()->tick();
    const auto firings =
        run()->history().lastFirings(m_document.machine().id, agent, now - std::lround(lasts) - 1, now);
    live.flashes = render::flashesAt(now, firings, lasts);
    if (!thought())
        return;
    for (const debug::Reason& reason : thought()->reasons)
        if (!reason.failing.isEmpty())
            (reason.item.part == Part::State ? live.failingInRules : live.failing)[reason.item.id] = reason.failing;
}

} // namespace sandtable::ui
