#include "debug/log/log_run.h"

namespace sandtable::logs {
namespace {

/// Thinks that share a line say nothing of variables, so the log alone would show such a difference late.
std::optional<LogPlayer::Differing> differenceOfVariables(const Log& log, const LogPlayer& now, const LogPlayer& before,
                                                          int agent) {
    const engine::Program* program = now.programOf(agent);
    const engine::Program* earlier = before.programOf(agent);
    if (!program || !earlier ||
        before.moment().agents[agent].version->hash != before.moment().agents[agent].heading->hash)
        return {};
    for (const engine::Datum& variable : program->variables) {
        const engine::Datum* old = findNamed(earlier->variables, variable.name);
        const char letter = letterOf(variable.type);
        if (variable.slot == engine::none || !old || old->slot == engine::none || letterOf(old->type) != letter)
            continue;
        const Value is = now.memoryOf(agent)[variable.slot];
        const Value was = before.memoryOf(agent)[old->slot];
        if (!isSame(letter, is, was))
            return LogPlayer::Differing{{variableMismatch(log, variable, is, was)},
                                        agent,
                                        now.moment().agents[agent].heading->offset + now.clockOf(agent)};
    }
    return {};
}

debug::Difference differenceAt(Tick tick, const Log& log, const LogPlayer::Differing& differing) {
    return {tick, differing.agent, differing.sentence(log), {}, differing.game};
}

} // namespace

LogRun::LogRun(const Source& source) : m_source(source), m_ahead(source), m_present(source) {
    snapshot();
}

void LogRun::stepAhead() {
    m_ahead.step();
    m_history.note(m_ahead);
    if (!m_difference && !m_ahead.differences().empty())
        m_difference = differenceAt(end(), *m_source.log, m_ahead.differences().front());
    if (end() % m_ticksBetweenSnapshots == 0)
        snapshot();
}

void LogRun::extend(Tick until, const Visit& afterTick, const std::atomic<bool>* cancelled) {
    while (end() < until && !(cancelled && *cancelled)) {
        stepAhead();
        if (afterTick)
            afterTick(m_ahead);
    }
}

std::unique_ptr<LogRun> LogRun::whatIf(const Source& edited, const Source& original, Tick until,
                                       const std::atomic<bool>& cancelled) {
    auto run = std::make_unique<LogRun>(edited);
    const LogPlayer& now = run->m_ahead;
    LogPlayer before(original);
    std::vector<std::int64_t> thinks;
    while (run->end() < until && !run->m_difference && !cancelled) {
        run->stepAhead();
        before.step();
        thinks.resize(std::min(now.agentCount(), before.agentCount()));
        for (int agent = 0; agent < countOf(thinks) && !run->m_difference; ++agent)
            if (std::exchange(thinks[agent], now.thinksOf(agent)) != now.thinksOf(agent))
                if (const auto found = differenceOfVariables(*edited.log, now, before, agent))
                    run->m_difference = differenceAt(run->end(), *edited.log, *found);
    }
    return run;
}

/// Past the budget, every other snapshot goes.
void LogRun::snapshot() {
    m_snapshots.push_back(std::make_shared<const LogPlayer::Moment>(m_ahead.moment()));
    std::size_t bytes = 0;
    for (const LogPlayer::Agent& agent : m_ahead.moment().agents)
        bytes += sizeof(agent) + agent.memory.size() * sizeof(Value);
    if (bytes * m_snapshots.size() <= debug::defaultRewindBytes)
        return;
    m_ticksBetweenSnapshots *= 2;
    std::erase_if(m_snapshots, [this](const Snapshot& moment) { return moment->tick % m_ticksBetweenSnapshots != 0; });
}

const LogRun::Snapshot& LogRun::snapshotBefore(Tick tick) const {
    return *std::prev(std::ranges::upper_bound(m_snapshots, std::max<Tick>(tick, 0), {}, &LogPlayer::Moment::tick));
}

void LogRun::advance(const Visit& afterTick) {
    m_present.step();
    if (m_recent)
        m_recent->note(m_present);
    if (afterTick)
        afterTick(m_present);
}

void LogRun::seek(Tick target) {
    target = std::clamp<Tick>(target, 0, end());
    if (const LogPlayer::Moment& nearest = *snapshotBefore(target); target < tick() || nearest.tick > tick()) {
        m_present.restore(nearest);
        m_recent.reset();
    }
    while (tick() < target)
        advance({});
}

const std::deque<debug::LogEntry>& LogRun::log() const {
    constexpr Tick seconds = 30;
    if (!m_recent)
        segment(tick() - seconds * m_source.ticksPerSecond, tick())
            .play({}, [&recent = m_recent.emplace()](const sim::Debuggee& past) {
                recent.note(past);
                return true;
            });
    return m_recent->log();
}

void LogRun::markBreak(int agent, const QString& text) {
    m_history.mark(agent, {tick(), debug::Lane::Mark::Kind::Break, text});
}

debug::Segment LogRun::segment(Tick from, Tick to) const {
    const auto play = [source = m_source, start = snapshotBefore(from), to](const auto& beforeTick,
                                                                            const auto& afterTick) {
        LogPlayer player(source);
        player.restore(*start);
        while (player.tick() < to) {
            if (beforeTick)
                beforeTick(player);
            player.step();
            if (!afterTick(player))
                return;
        }
    };
    return {snapshotBefore(from)->tick, to, play};
}

} // namespace sandtable::logs
