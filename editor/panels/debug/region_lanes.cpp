#include "panels/debug/region_lanes.h"

namespace sandtable::ui {

RegionLanes::RegionLanes(Machine machine) : m_machine(std::move(machine)) {
    // In document order, a region comes right before the first that it holds.
    for (const StateId state : statesInside(m_machine)) {
        if (m_machine.states[m_machine.states[state].parent].kind != StateKind::Parallel ||
            isHistory(m_machine.states[state].kind))
            continue;
        if (!m_regions.isEmpty() && isInside(m_machine, state, m_regions.last()))
            m_regions.removeLast();
        m_regions << state;
    }
    if (m_regions.isEmpty())
        m_regions << rootState;
}

StateId RegionLanes::regionOf(StateId state) const {
    while (state > rootState && m_machine.states[m_machine.states[state].parent].kind != StateKind::Parallel)
        state = m_machine.states[state].parent;
    return std::max(state, rootState);
}

StateId RegionLanes::stateIn(int lane, const debug::Configuration& configuration) const {
    for (const StateId state : configuration.innermost)
        if (const StateId region = regionOf(state);
            region == m_regions[lane] || isInside(m_machine, m_regions[lane], region))
            return state;
    return noId;
}

} // namespace sandtable::ui
