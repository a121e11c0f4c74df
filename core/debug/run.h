#pragma once

#include "debug/history/history.h"

namespace sandtable::debug {

/// A part of a run that can be played again, on any thread.
struct Segment {
    using BeforeTick = std::function<void(sim::Debuggee&)>;
    using AfterTick = std::function<bool(const sim::Debuggee&)>;

    Tick start = 0;
    Tick end = 0;
    /// Calls the first, if there is one, and the second around each tick, until the end or until that gives false.
    std::function<void(const BeforeTick&, const AfterTick&)> play;
};

inline constexpr std::size_t defaultRewindBytes = std::size_t{256} << 20U;

/// A debuggee that can go to any of its ticks. The debugger's views know no more of what they show.
class Run {
public:
    virtual ~Run() = default;

    virtual const sim::Debuggee& present() const = 0;
    Tick tick() const { return present().tick(); }
    /// The furthest that the run has got.
    virtual Tick end() const = 0;
    /// False where nothing is known of the next tick.
    virtual bool canAdvance() const = 0;
    virtual const History& history() const = 0;
    /// The latest entries, up to the present or further.
    virtual const std::deque<LogEntry>& log() const = 0;

    /// By one tick. `afterTick` sees its happenings.
    virtual void advance(const std::function<void(const sim::Debuggee&)>& afterTick) = 0;
    virtual void seek(Tick tick) = 0;
    virtual void markBreak(int agent, const QString& text) = 0;
    /// From the last snapshot that is not after `from`.
    virtual Segment segment(Tick from, Tick to) const = 0;
};

} // namespace sandtable::debug
