#pragma once

#include "debug/comparer.h"
#include "debug/recording.h"
#include "debug/why/why.h"

#include <atomic>

/// Explanations of what has been, found by running it again with an observer.
namespace sandtable::debug {

/// One think of one agent.
struct Thought {
    Tick tick = 0;
    Milliseconds time = 0;
    QList<Reason> reasons;
    QList<Search> searches;
};

/// The agent's latest think up to the run's present tick, if there was one in the last minute.
std::optional<Thought> lastThought(const Run& run, int agent);

/// The think in which a transition or rule of the machine with this id came closest without happening, with that one
/// reason. Of equally close ones, the first.
std::optional<Thought> closestThought(const Segment& segment, int agent, int machine, Item item,
                                      const std::atomic<bool>& cancelled);

/// Where two runs part.
struct Difference {
    Tick tick = 0;
    int agent = engine::none;
    QString summary;
    QStringList now; ///< The reasons that the other run does not share.
    QStringList before;
};

/// Adds the reasons of the agent's latest thinks in the two runs.
void explain(Difference& difference, const Run& now, const Run& before);
/// How two runs differ at their present ticks, and why.
std::optional<Difference> differenceBetween(const Recording& now, const Recording& before, Comparer& comparer);

} // namespace sandtable::debug
