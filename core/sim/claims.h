#pragma once

#include "sim/world.h"

#include <QHash>

/// Who holds what. The memories of the living agents are the only record, so no claim can outlast its holder.
namespace sandtable::sim {

inline expr::Type claimTypeOf(const engine::Program& program, int state) {
    return program.layout[program.states[state].claim.valueSlot].type;
}

/// Calls `visit(state, value)` for each value that a living agent holds, with the first state that claims it.
template <class Visit>
void forEachClaim(const World& world, int agent, const Visit& visit) {
    const engine::Program* program = world.programOf(agent);
    if (!program || program->claims.empty() || !world.isAlive(agent))
        return;
    const engine::ConstMemory memory = world.memoryOf(agent);
    for (const int state : program->claims) {
        const std::optional<Value> value = engine::claimOf(*program, memory, state);
        const auto isEarlier = [&](int other) {
            return other < state && claimTypeOf(*program, other) == claimTypeOf(*program, state) &&
                   engine::claimOf(*program, memory, other) == value;
        };
        if (value && std::ranges::none_of(program->claims, isEarlier))
            visit(state, *value);
    }
}

/// The other agents that hold a value, in the scope of the claim of one of an agent's states.
std::vector<int> holdersOf(const World& world, int agent, int state, Value claimed);

/// Counts the same without going through all agents for each question. While it is in use, only the memory of the
/// agent that it leaves out may change, and nobody may die.
class ClaimCounts {
public:
    explicit ClaimCounts(const World& world) : m_world(world) {}

    /// The agent that is about to think.
    void leaveOut(int agent) {
        if (m_isCounted) {
            add(m_agent, 1);
            add(agent, -1);
        }
        m_agent = agent;
    }
    int holders(int state, Value claimed);
    /// The next question counts afresh.
    void clear() { m_isCounted = false; }

private:
    /// The value, and then its type with the team.
    using Key = std::pair<std::uint64_t, std::int64_t>;

    Key keyOf(int agent, int state, Value claimed, ClaimScope scope) const;
    void add(int agent, int amount);

    const World& m_world;
    int m_agent = none;
    bool m_isCounted = false;
    QHash<Key, int> m_counts;
};

} // namespace sandtable::sim
