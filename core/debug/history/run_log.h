#pragma once

#include "debug/history/lane.h"
#include "sim/debuggee.h"

#include <deque>

namespace sandtable::debug {

struct LogEntry {
    Tick tick = 0;
    Milliseconds time = 0;
    int agent = engine::none;
    QString name; ///< The agent's, at that time.
    QString text;
    sim::Happening::Kind kind = sim::Happening::Kind::Change;
};

/// The latest lines of a run's log.
class RunLog {
public:
    const std::deque<LogEntry>& entries() const { return m_entries; }

    /// Takes down a happening of the last tick or command, if it has a line. `lanes` already know of it.
    void note(const sim::Debuggee& debuggee, const sim::Happening& happening, const std::vector<Lane>& lanes);
    void append(LogEntry entry);
    void forgetAfter(Tick tick);
    /// `later` was once a copy of this one, and has only grown since.
    void catchUp(const RunLog& later);

private:
    /// What an agent has called, as hashes.
    struct Calls {
        std::int64_t think = 0;
        std::vector<std::size_t> inThink;
        std::vector<std::size_t> before; ///< In the think before that.
    };

    bool repeats(const sim::Debuggee& debuggee, const sim::Happening& call);

    std::deque<LogEntry> m_entries;
    std::size_t m_count = 0;    ///< Also of those that have left it.
    std::vector<Calls> m_calls; ///< By agent, up to the last that has called anything.
};

} // namespace sandtable::debug
