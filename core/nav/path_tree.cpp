#include "nav/path_tree.h"

#include "base/geometry.h"

namespace sandtable::nav {

double PathTree::length(QPointF from, QPointF to) {
    if (!m_grid.connects(cellAt(from), cellAt(to)))
        return std::numeric_limits<double>::infinity();
    double sum = 0;
    for (const QPointF corner : path(from, to))
        sum += distance(std::exchange(from, corner), corner);
    return sum;
}

std::vector<QPointF> PathTree::path(QPointF from, QPointF to) {
    // A search in all directions grows with the square of the distance.
    constexpr double farthestShared = 24;
    if (octileDistance(cellAt(from), cellAt(to)) > farthestShared)
        return m_finder.path(from, to);
    if (m_grid.isStraightPath(from, to))
        return {to};
    return m_grid.smoothed(from, cells(cellAt(from), cellAt(to)), to);
}

std::vector<QPoint> PathTree::cells(QPoint from, QPoint to) {
    if (std::exchange(m_start, from) != from) {
        m_frontier.begin(m_grid, from);
        if (!m_searchedAs)
            m_searchedAs = ZeroedArray<std::int64_t>(m_grid.size());
        m_searchedBefore = m_cellsSearched;
    }
    while (m_searchedAs[m_grid.indexOf(to)] <= m_searchedBefore) {
        // A goal that is near can still be a long walk away.
        if (m_cellsSearched - m_searchedBefore == Grid::mostSmallCells)
            return m_finder.cells(from, to);
        const std::optional<Frontier::Open> open = m_frontier.next();
        if (!open)
            return {};
        m_searchedAs[open->cell] = ++m_cellsSearched;
        m_grid.forEachStep(open->cell, [&](QPoint /*step*/, int there, double cost) {
            m_frontier.reach(there, open->cell, open->cost + cost, 0);
        });
    }
    return m_frontier.wayTo(m_grid, to);
}

} // namespace sandtable::nav
