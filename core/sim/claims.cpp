#include "sim/claims.h"

namespace sandtable::sim {

std::vector<int> holdersOf(const World& world, int agent, int state, Value claimed) {
    const engine::Program& program = *world.programOf(agent);
    const bool isForAll = program.states[state].claim.scope == ClaimScope::World;
    std::vector<int> holders;
    for (int other = 0; other < countOf(world.agents); ++other)
        if (other != agent && (isForAll || world.agents[other].team == world.agents[agent].team))
            forEachClaim(world, other, [&](int theirs, Value value) {
                if (value == claimed && claimTypeOf(*world.programOf(other), theirs) == claimTypeOf(program, state))
                    holders.push_back(other);
            });
    return holders;
}

int ClaimCounts::holders(int state, Value claimed) {
    if (!std::exchange(m_isCounted, true)) {
        m_counts.clear();
        for (int agent = 0; agent < countOf(m_world.agents); ++agent)
            if (agent != m_agent)
                add(agent, 1);
    }
    return m_counts.value(keyOf(m_agent, state, claimed, m_world.programOf(m_agent)->states[state].claim.scope));
}

ClaimCounts::Key ClaimCounts::keyOf(int agent, int state, Value claimed, ClaimScope scope) const {
    const std::int64_t team = scope == ClaimScope::World ? 0 : m_world.agents[agent].team + 1;
    return {claimed.bits, team << 8 | static_cast<int>(claimTypeOf(*m_world.programOf(agent), state).base)};
}

/// A holder counts in both scopes, whichever it claimed with.
void ClaimCounts::add(int agent, int amount) {
    forEachClaim(m_world, agent, [&](int state, Value claimed) {
        for (const ClaimScope scope : {ClaimScope::Team, ClaimScope::World})
            m_counts[keyOf(agent, state, claimed, scope)] += amount;
    });
}

} // namespace sandtable::sim
