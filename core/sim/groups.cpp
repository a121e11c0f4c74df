#include "sim/groups.h"

namespace sandtable::sim {

Value Groups::unitsIn(const World& world, int machine, int state) {
    for (const InState& known : m_inStates)
        if (known.machine == machine && known.state == state)
            return known.group;
    const Value group = make([&](const auto& add) {
        for (int index = 0; index < countOf(world.agents); ++index) {
            const Agent& agent = world.agents[index];
            if (agent.machine != machine || !world.isAlive(index) ||
                !engine::isActive(*world.programOf(index), world.memoryOf(index), state))
                continue;
            if (agent.army != none)
                std::ranges::for_each(world.troops[agent.army], add);
            else if (agent.unit != none)
                add(agent.unit);
        }
    });
    m_inStates.push_back({machine, state, group});
    return group;
}

} // namespace sandtable::sim
