#pragma once

#include "nav/grid.h"
#include "nav/zeroed_array.h"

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
        double cost;
        int search; ///< The search that wrote this, from 1; to any other it is blank.
        int previous;
    };

    void drawNearer();

    ZeroedArray<Visit> m_visits;
    /// Only what is about to be looked at is kept in order: a heap of the estimates up to `m_limit`.
    std::vector<Open> m_open;
    std::vector<Open> m_later;
    double m_limit = 0;
    int m_search = 0;
};

} // namespace sandtable::nav
