#pragma once

#include "debug/log/log_player.h"
#include "debug/run.h"
#include "debug/why/explanations.h"

namespace sandtable::logs {

using debug::Tick;

/// A log that can go to any of its ticks. One player goes ahead to fill the lanes, and another is the present.
class LogRun final : public debug::Run {
public:
    using Visit = std::function<void(const sim::Debuggee&)>;

    explicit LogRun(const Source& source);

    /// Plays what is new up to this tick, and lets `afterTick` see it.
    void extend(Tick until, const Visit& afterTick = {}, const std::atomic<bool>* cancelled = nullptr);
    /// The same log on other machines, up to the first think that goes otherwise than in this one.
    static std::unique_ptr<LogRun> whatIf(const Source& edited, const Source& original, Tick until,
                                          const std::atomic<bool>& cancelled);

    const Source& source() const { return m_source; }
    const LogPlayer& player() const { return m_present; }
    /// The first think in which a machine did not do what the game did.
    const std::optional<debug::Difference>& difference() const { return m_difference; }

    const sim::Debuggee& present() const override { return m_present; }
    Tick end() const override { return m_ahead.tick(); }
    bool canAdvance() const override { return tick() < end(); }
    const debug::History& history() const override { return m_history; }
    const std::deque<debug::LogEntry>& log() const override;
    void advance(const Visit& afterTick) override;
    void seek(Tick tick) override;
    void markBreak(int agent, const QString& text) override;
    debug::Segment segment(Tick from, Tick to) const override;

private:
    using Snapshot = std::shared_ptr<const LogPlayer::Moment>;

    void stepAhead();
    void snapshot();
    const Snapshot& snapshotBefore(Tick tick) const;

    Source m_source;
    LogPlayer m_ahead;
    LogPlayer m_present;
    debug::History m_history{false};
    std::vector<Snapshot> m_snapshots;
    Tick m_ticksBetweenSnapshots = 100;
    std::optional<debug::Difference> m_difference;
    /// Putting an hour into words would take long, so this has only what led to the present. Nothing until it is read.
    mutable std::optional<debug::History> m_recent;
};

} // namespace sandtable::logs
