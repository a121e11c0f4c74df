#pragma once

#include "sim/world.h"

namespace sandtable::sim {

/// Goes through the signals once, instead of for each who listens.
class SignalsHeard {
public:
    /// Sorts out the few that can be the strongest for anyone. Copies need not do that again.
    void note(const World& world);
    /// Of those from the agent's allies; the earliest of equals. Null if there is none.
    const Signal* strongest(const World& world, int agent, int name);
    /// Before the world's signals change.
    void clear() { *this = {}; }

private:
    std::optional<std::vector<const Signal*>> m_candidates; ///< In the order in which they were sent.
    /// By team and name: the strongest, and for its sender the strongest of anyone else's.
    std::map<std::pair<int, int>, std::pair<const Signal*, const Signal*>> m_strongest;
};

} // namespace sandtable::sim
