#pragma once

#include "nav/path_finder.h"

namespace sandtable::nav {

/// Measures many shortest paths on one grid: eight directions, no corner cutting, weighted by the cells' costs.
/// Where all ground costs the same it uses jump point search, with the straight jumps worked out in advance.
class Ruler {
public:
    explicit Ruler(const Grid& grid);

    /// In cells. Nothing if an end is blocked or outside, or no path joins them.
    std::optional<double> length(QPoint from, QPoint to);

private:
    void measureJumps(int direction);
    bool hasSideOpening(QPoint cell, QPoint step, QPoint side) const;
    int straightJump(QPoint from, QPoint step, QPoint goal) const;
    int diagonalJump(QPoint from, QPoint step, QPoint goal) const;
    void expand(const Frontier::Open& open, QPoint goal);

    const Grid& m_grid;
    Frontier m_frontier;
    /// By cell and straight direction: the steps to the next jump point, or else minus the steps to the wall.
    std::vector<std::array<std::int16_t, 4>> m_jumps;
};

} // namespace sandtable::nav
