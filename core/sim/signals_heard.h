#pragma once

#include "sim/world.h"

namespace sandtable::sim {

/// Goes through the signals once for each team and name, instead of for each who listens.
class SignalsHeard {
public:
    /// Of those from the agent's allies; the earliest of equals. Null if there is none.
    const Signal* strongest(const World& world, int agent, int name);
    /// Before the world's signals change.
    void clear() { m_strongest.clear(); }

private:
    /// By team and name: the strongest, and for its sender the strongest of anyone else's.
    std::map<std::pair<int, int>, std::pair<const Signal*, const Signal*>> m_strongest;
};

} // namespace sandtable::sim
