#pragma once

#include "nav/grid.h"

#include <functional>

namespace sandtable::nav {

/// What a best-first search over a grid's cells keeps. The arrays serve every search, and are never cleared.
class Frontier {
public:
    struct Open {
        double estimate;
        double cost;
        int cell;

        /// Ties are broken fully, so a path does not depend on the library's heap.
        bool operator<(const Open& other) const {
            if (estimate != other.estimate)
                return estimate > other.estimate;
            return cost != other.cost ? cost < other.cost : cell > other.cell;
        }
    };

    void begin(const Grid& grid, QPoint start);
    /// Whether this is the cheapest way to a cell so far.
    bool improves(int cell, double cost) const {
        // Sums of the same steps in another order differ in their last bits, which is no reason to search again.
        constexpr double noise = 1e-9;
        return m_visits[cell].search != m_search || m_visits[cell].cost > cost + noise;
    }
    /// Offers a way to a cell. `rest` must not overestimate what is left from there.
    void reach(int cell, int previous, double cost, double rest);
    /// The most promising cell that has not been looked at.
    std::optional<Open> next();
    int previousOf(int cell) const { return m_visits[cell].previous; }
    /// From the start to a cell that has been reached, with both ends.
    std::vector<QPoint> wayTo(const Grid& grid, QPoint end) const;

private:
    struct Visit {
        double cost = 0;
        int search = 0; ///< The search that wrote this; to any other it is blank.
        int previous = -1;
    };

    void drawNearer();

    std::vector<Visit> m_visits;
    /// Only what is about to be looked at is kept in order: a heap of the estimates up to `m_limit`.
    std::vector<Open> m_open;
    std::vector<Open> m_later;
    double m_limit = 0;
    int m_search = 0;
};

/// A*, without cutting corners.
class PathFinder {
public:
    using IsTaken = std::function<bool(QPoint)>;

    explicit PathFinder(const Grid& grid) : m_grid(grid) {}

    /// The cells of a cheapest path in eight directions, with both ends; empty if there is none.
    std::vector<QPoint> cells(QPoint from, QPoint to);
    /// The fewest steps in four directions, round the cells that are taken. The goal itself may be taken.
    std::vector<QPoint> fewestSteps(QPoint from, QPoint to, const IsTaken& isTaken = {});
    /// The corners of a smoothed path, ending with `to` and leaving out `from`; empty if there is none.
    std::vector<QPointF> path(QPointF from, QPointF to);
    /// The cells that the last search looked at, in order.
    const std::vector<QPoint>& explored() const { return m_explored; }

private:
    template <class Expand>
    std::vector<QPoint> search(QPoint from, QPoint to, const Expand& expand);

    const Grid& m_grid;
    Frontier m_frontier;
    std::vector<QPoint> m_explored;
};

} // namespace sandtable::nav
