#pragma once

#include "compiler/program.h"

namespace sandtable::debug {

/// Counts a run's ticks. What tick 1 does has happened when the world's `tick` is 1.
using Tick = std::int64_t;

/// The part of a long run that is no longer known tick by tick.
struct Sampling {
    Tick until = 0; ///< 0 while all is exact.
    Tick step = 1;  ///< The states are known at its multiples, and at `until`.
};

/// One agent's past.
struct Lane {
    struct Phase {
        std::int32_t from = 0;
        int configuration = engine::none; ///< `none` while it has no machine running.
    };
    struct Mark {
        enum class Kind { Event, Order, Break };

        Tick tick = 0;
        Kind kind = Kind::Event;
        QString text;
    };

    struct Entry {
        std::int32_t tick = 0;
        StateId state = noId;
    };

    QString name;
    std::vector<Phase> phases; ///< Each lasts until the next.
    std::vector<Mark> marks;
    std::vector<Entry> searchingEntries; ///< Of the states that begin with a search. See searchesOfStates().

    /// The position of the phase that holds at this tick, or -1.
    int phaseAt(Tick tick) const;
    /// Of its three lists.
    std::size_t bytes() const {
        return phases.size() * sizeof(Phase) + marks.size() * sizeof(Mark) + searchingEntries.size() * sizeof(Entry);
    }

    /// Keeps the phases that hold at a sample, an event for each sample, and the last entry into each state.
    void thin(Sampling sampling);
    void forgetAfter(Tick tick);
    /// `later` was once a copy of this one, and has only grown since.
    void catchUp(const Lane& later);
};

/// For a list that begins as `longer` does.
template <class List>
void appendMissing(List& list, const List& longer) {
    list.insert(list.end(), longer.begin() + std::ssize(list), longer.end());
}

} // namespace sandtable::debug
