#pragma once

#include "debug/history/lane.h"

#include <map>

namespace sandtable::debug {

/// Counts the time in each configuration, and the firings of each transition. Where a run is only sampled, it keeps
/// the totals at each sample, so those at any later tick stay exact.
class Tally {
public:
    /// A machine's id and one of its transitions.
    using Arrow = std::pair<int, TransitionId>;

    void noteFiring(Arrow arrow, Tick tick, int agent);

    /// By configuration: the ticks that all agents have spent in it, up to and with `until`.
    std::vector<Tick> timeSpent(const std::vector<Lane>& lanes, int configurations, Tick until) const;
    QHash<TransitionId, int> firings(int machine, Tick until) const;
    /// When the agent last fired each of a machine's transitions, if that was after `since` and not after `until`.
    QHash<TransitionId, Tick> lastFirings(int machine, int agent, Tick since, Tick until) const;

    std::size_t bytes() const;
    std::size_t bytesOfSample(int configurations) const;

    /// Before the lanes are thinned.
    void thin(const std::vector<Lane>& lanes, int configurations, Sampling sampling);
    void forgetAfter(Tick tick);
    /// `later` was once a copy of this one, and has only noted firings since.
    void catchUp(const Tally& later);

private:
    struct Firing {
        std::int32_t tick = 0;
        int agent = 0;
    };
    struct Totals {
        Tick tick = -1;
        std::vector<Tick> spent;
        std::vector<std::int64_t> firings; ///< By the arrow's number.
    };

    const Totals& totalsUpTo(Tick tick) const;
    std::int64_t countFirings(int arrow, Tick until) const;
    auto arrowsOf(int machine) const;

    std::map<Arrow, int> m_numbers;
    std::vector<std::vector<Firing>> m_firings; ///< By the arrow's number: those after the last totals.
    std::vector<Totals> m_totals{Totals()};
};

} // namespace sandtable::debug
