#pragma once

#include "debug/log/log_player.h"
#include "debug/trace_line.h"

namespace sandtable::logs {

/// Where a trace ends early.
struct TraceEnd {
    LogPlayer::Differing differing;
    int think = 0;
    QStringList reasons; ///< The machine's own, as far as the log's answers reach.
};

/// Plays one agent's lines, and gives `onLine` what a dry run would: the start, or else the snapshot that the log
/// begins with, and each think. It ends with the first think in which the machine does not do what the game did.
std::optional<TraceEnd> traceOf(const Source& source, int agent, bool explains,
                                const std::function<void(const TraceLine&)>& onLine);

} // namespace sandtable::logs
