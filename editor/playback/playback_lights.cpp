// What the run shows on a diagram.

#include "base/failure.h"
#include "playback/playback.h"
#include "render/lingering.h"

namespace sandtable::ui {
namespace {

/// What the view of a whole program shows of an inner machine: its present use, and the agents in all its uses.
render::Live liveInside(const render::Live& whole, const debug::Origins& origins, int machine) {
    const StateId use = origins.presentUseOf(machine);
    const auto ofUse = [&]<class T>(Part part, const QHash<int, T>& all) {
        QHash<int, T> own;
        for (auto each = all.begin(); each != all.end(); ++each)
            if (origins.useOf({part, each.key()}) == use)
                own.insert(origins.of({part, each.key()}).item.id, *each);
        return own;
    };
    render::Live live{.conditions = ofUse(Part::Transition, whole.conditions),
                      .scores = ofUse(Part::State, whole.scores),
                      .failing = ofUse(Part::Transition, whole.failing),
                      .failingInRules = ofUse(Part::State, whole.failingInRules),
                      .outcomes = ofUse(Part::State, whole.outcomes),
                      .progress = ofUse(Part::State, whole.progress)};
    if (whole.active.contains(use))
        live.active << rootState;
    for (const StateId state : whole.active)
        if (origins.useOf({Part::State, state}) == use)
            live.active << origins.of({Part::State, state}).item.id;
    for (auto count = whole.agents.begin(); count != whole.agents.end(); ++count)
        if (const debug::Origin origin = origins.of({Part::State, count.key()}); origin.machine == machine)
            live.agents[origin.item.id] += *count;
    for (const StateId each : origins.usesOf(machine))
        if (whole.agents.contains(each))
            live.agents[rootState] += whole.agents[each];
    return live;
}

} // namespace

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
        addFailing(live);
        if (machine != followedProgram()->machine.id)
            live = liveInside(live, debug::Origins(*debuggee(), agent), machine);
        addFlashes(live, agent);
    }
    for (const debug::Breakpoint& breakpoint : m_breakpoints)
        if (breakpoint.machine == machine && breakpoint.isEnabled)
            live.breakpoints << breakpoint.item();
    if (simulation())
        addMuted(live);
    if (m_showsHeat && isUnderWay()) {
        const debug::Heat heat = run()->history().heat(machine, run()->tick());
        live.heat = {heat.shares, heat.firings};
    }
    return live;
}

void Playback::addFlashes(render::Live& live, int agent) const {
    const double lasts = render::ticksOfFlash(debuggee()->ticksPerSecond(), m_speed);
    const Tick now = run()->tick();
    const auto firings =
        run()->history().lastFirings(m_document.machine().id, agent, now - std::lround(lasts) - 1, now);
    live.flashes = render::flashesAt(now, firings, lasts);
}

void Playback::addFailing(render::Live& live) const {
    if (!thought())
        return;
    const debug::Origins origins(*debuggee(), m_followed);
    for (const debug::Reason& reason : thought()->reasons)
        for (const QString& part : reason.failing)
            (reason.item.part == Part::State ? live.failingInRules : live.failing)[reason.item.id]
                << origins.asWritten(reason.item, part);
}

void Playback::addMuted(render::Live& live) const {
    const int machine = m_document.machine().id;
    for (const auto& [owner, rule] : simulation()->world().muted) {
        if (owner == machine) {
            live.muted << Item{Part::State, rule};
        } else if (followedProgram() && owner == followedProgram()->machine.id) {
            const debug::Origin origin = originOf({Part::State, rule});
            if (origin.machine == machine && copyOf(origin.item) == rule)
                live.muted << origin.item;
        }
    }
}

} // namespace sandtable::ui
