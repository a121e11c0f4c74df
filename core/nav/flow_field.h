#pragma once

#include "nav/grid.h"

namespace sandtable::nav {

/// The cheapest way to one goal from every cell, found in one search that a whole crowd then shares.
class FlowField {
public:
    FlowField(const Grid& grid, QPoint goal);

    /// The step to take from a cell; none at the goal, and where no path leads there.
    QPoint stepAt(QPoint cell) const;
    /// With both ends; empty if no path leads to the goal.
    std::vector<QPoint> cellsFrom(QPoint cell) const;

private:
    const Grid* m_grid;
    QPoint m_goal;
    std::vector<std::uint8_t> m_steps; ///< By cell: a position in `steps`, or one past them.
};

} // namespace sandtable::nav
