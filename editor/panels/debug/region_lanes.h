#pragma once

#include "debug/history/history.h"

namespace sandtable::ui {

/// How a machine's states divide among the lanes of the timeline: one for each parallel region that holds no other. A
/// state outside those spans the lanes of all the regions that are beside it or further in.
class RegionLanes {
public:
    explicit RegionLanes(Machine machine);

    int count() const { return static_cast<int>(m_regions.size()); }
    /// Empty for a machine without regions.
    QString titleOf(int lane) const { return m_machine.states[m_regions[lane]].name; }
    /// The innermost state that a lane shows, or `noId` while its region is not active.
    StateId stateIn(int lane, const debug::Configuration& configuration) const;
    QString nameOf(StateId state) const { return m_machine.states[state].name; }

private:
    StateId regionOf(StateId state) const;

    Machine m_machine;
    QList<StateId> m_regions; ///< In document order. Without any, the root.
};

} // namespace sandtable::ui
