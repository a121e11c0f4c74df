#pragma once

#include "nav/frontier.h"
#include "nav/path_finder.h"

namespace sandtable::nav {

/// Paths from one start to many goals. Those that are near share one search, which goes on as far as each needs.
/// A path depends on its ends alone, and not on which were asked for before.
class PathTree {
public:
    explicit PathTree(const Grid& grid) : m_grid(grid), m_finder(grid) {}

    /// Of the smoothed path, in cells; infinite if there is none.
    double length(QPointF from, QPointF to);
    /// How many cells the shared searches have looked at so far.
    std::int64_t cellsSearched() const { return m_cellsSearched; }

private:
    std::vector<QPointF> path(QPointF from, QPointF to);
    std::vector<QPoint> cells(QPoint from, QPoint to);

    const Grid& m_grid;
    PathFinder m_finder;
    Frontier m_frontier;
    std::optional<QPoint> m_start;
    std::int64_t m_cellsSearched = 0;
    std::int64_t m_searchedBefore = 0;      ///< That count when the present search began.
    ZeroedArray<std::int64_t> m_searchedAs; ///< By cell: the count when it was last looked at.
};

} // namespace sandtable::nav
