#pragma once

#include "nav/grid.h"

namespace sandtable::nav {

/// A* in eight directions, without cutting corners. It keeps its arrays between searches, and never clears them.
class PathFinder {
public:
    explicit PathFinder(const Grid& grid) : m_grid(grid) {}

    /// The cells of a cheapest path, with both ends; empty if there is none.
    std::vector<QPoint> cells(QPoint from, QPoint to);
    /// The corners of a smoothed path, ending with `to` and leaving out `from`; empty if there is none.
    std::vector<QPointF> path(QPointF from, QPointF to);

private:
    struct Visit {
        double cost = 0;
        int search = 0; ///< The search that wrote this; to any other it is blank.
        int previous = -1;
    };
    struct Open {
        double estimate;
        double cost;
        int cell;

        /// Ties are broken fully, so the path does not depend on the library's heap.
        bool operator<(const Open& other) const {
            return std::tie(other.estimate, cost, other.cell) < std::tie(estimate, other.cost, cell);
        }
    };

    void reach(QPoint cell, int previous, double cost, QPoint goal);
    void expand(const Open& open, QPoint goal);
    QPoint pointOf(int cell) const { return {cell % m_grid.width(), cell / m_grid.width()}; }

    const Grid& m_grid;
    std::vector<Visit> m_visits;
    std::vector<Open> m_open;
    int m_search = 0;
};

} // namespace sandtable::nav
