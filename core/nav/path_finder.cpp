#include "nav/path_finder.h"

#include <numbers>

namespace sandtable::nav {

std::vector<QPoint> PathFinder::cells(QPoint from, QPoint to) {
    if (!m_grid.connects(from, to))
        return {};
    m_visits.resize(static_cast<std::size_t>(m_grid.width()) * m_grid.height());
    m_open.clear();
    ++m_search;
    reach(from, -1, 0, to);
    while (m_open.front().cell != m_grid.indexOf(to)) {
        std::pop_heap(m_open.begin(), m_open.end());
        const Open open = m_open.back();
        m_open.pop_back();
        if (open.cost == m_visits[open.cell].cost)
            expand(open, to);
    }
    std::vector<QPoint> found;
    for (int cell = m_grid.indexOf(to); cell >= 0; cell = m_visits[cell].previous)
        found.push_back(pointOf(cell));
    std::ranges::reverse(found);
    return found;
}

void PathFinder::reach(QPoint cell, int previous, double cost, QPoint goal) {
    // Sums of the same steps in another order differ in their last bits, which is no reason to search again.
    constexpr double noise = 1e-9;
    Visit& visit = m_visits[m_grid.indexOf(cell)];
    if (visit.search == m_search && visit.cost <= cost + noise)
        return;
    visit = {cost, m_search, previous};
    const int dx = std::abs(cell.x() - goal.x());
    const int dy = std::abs(cell.y() - goal.y());
    const double rest = (std::max(dx, dy) + (std::numbers::sqrt2 - 1) * std::min(dx, dy)) * m_grid.lowestCost();
    m_open.push_back({cost + rest, cost, m_grid.indexOf(cell)});
    std::push_heap(m_open.begin(), m_open.end());
}

void PathFinder::expand(const Open& open, QPoint goal) {
    const QPoint here = pointOf(open.cell);
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
            const QPoint next = here + QPoint(x, y);
            if (next == here || !m_grid.isFree(next) || !m_grid.isFree(here + QPoint(x, 0)) ||
                !m_grid.isFree(here + QPoint(0, y)))
                continue;
            const double length = x != 0 && y != 0 ? std::numbers::sqrt2 : 1;
            reach(next, open.cell, open.cost + length * (m_grid.cost(here) + m_grid.cost(next)) / 2, goal);
        }
    }
}

std::vector<QPointF> PathFinder::path(QPointF from, QPointF to) {
    const bool isCheapestGround = m_grid.cost(cellAt(from)) == m_grid.lowestCost();
    if (isCheapestGround && m_grid.isEvenWalk(from, to))
        return {to};
    std::vector<QPointF> steps;
    for (const QPoint cell : cells(cellAt(from), cellAt(to)))
        steps.push_back(middleOf(cell));
    if (steps.empty())
        return {};
    steps.back() = to;
    // The first cell's middle is skipped where possible: turning back to it would make a pursuer dither.
    const std::size_t first = steps.size() > 1 && m_grid.isOpen(from, steps[1]) ? 1 : 0;
    std::vector<QPointF> corners;
    for (std::size_t index = first; index < steps.size(); ++index)
        if (index + 1 == steps.size() || !m_grid.isEvenWalk(corners.empty() ? from : corners.back(), steps[index + 1]))
            corners.push_back(steps[index]);
    return corners;
}

} // namespace sandtable::nav
