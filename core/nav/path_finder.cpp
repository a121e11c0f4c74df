#include "nav/path_finder.h"

#include "base/cancelling.h"

#include <span>

namespace sandtable::nav {

void Frontier::begin(const Grid& grid, QPoint start) {
    m_visits.resize(grid.size());
    m_open.clear();
    m_later.clear();
    m_limit = 0;
    ++m_search;
    reach(grid.indexOf(start), -1, 0, 0);
}

void Frontier::reach(int cell, int previous, double cost, double rest) {
    if (!improves(cell, cost))
        return;
    m_visits[cell] = {cost, m_search, previous};
    // Rounding lets equal estimates tie, so that open ground is crossed without fanning out.
    const Open open{std::round((cost + rest) * 0x1p24), cost, cell};
    if (open.estimate > m_limit) {
        m_later.push_back(open);
        return;
    }
    m_open.push_back(open);
    std::push_heap(m_open.begin(), m_open.end());
}

/// Moves the lowest part of the later estimates into the heap, unless a cheaper way has been found since.
void Frontier::drawNearer() {
    stopIfCancelled();
    constexpr double share = 1.0 / 8;
    double lowest = m_later.front().estimate;
    double highest = lowest;
    for (const Open& open : m_later) {
        lowest = std::min(lowest, open.estimate);
        highest = std::max(highest, open.estimate);
    }
    m_limit = lowest + (highest - lowest) * share;
    std::erase_if(m_later, [this](const Open& open) {
        if (open.estimate > m_limit)
            return false;
        if (open.cost == m_visits[open.cell].cost)
            m_open.push_back(open);
        return true;
    });
    std::make_heap(m_open.begin(), m_open.end());
}

std::optional<Frontier::Open> Frontier::next() {
    while (!m_open.empty() || !m_later.empty()) {
        if (m_open.empty()) {
            drawNearer();
            continue;
        }
        std::pop_heap(m_open.begin(), m_open.end());
        const Open open = m_open.back();
        m_open.pop_back();
        if (open.cost == m_visits[open.cell].cost)
            return open;
    }
    return std::nullopt;
}

std::vector<QPoint> Frontier::wayTo(const Grid& grid, QPoint end) const {
    std::vector<QPoint> way;
    for (int cell = grid.indexOf(end); cell >= 0; cell = previousOf(cell))
        way.push_back(grid.pointOf(cell));
    std::ranges::reverse(way);
    return way;
}

template <class Expand>
std::vector<QPoint> PathFinder::search(QPoint from, QPoint to, const Expand& expand) {
    m_explored.clear();
    if (!m_grid.connects(from, to))
        return {};
    m_frontier.begin(m_grid, from);
    while (const std::optional<Frontier::Open> open = m_frontier.next()) {
        if (m_explored.emplace_back(m_grid.pointOf(open->cell)) == to)
            return m_frontier.wayTo(m_grid, to);
        expand(*open, m_explored.back());
    }
    return {};
}

std::vector<QPoint> PathFinder::cells(QPoint from, QPoint to) {
    return search(from, to, [&](const Frontier::Open& open, QPoint here) {
        m_grid.forEachStep(open.cell, [&](QPoint step, int there, double cost) {
            if (m_frontier.improves(there, open.cost + cost))
                m_frontier.reach(there, open.cell, open.cost + cost,
                                 octileDistance(here + step, to) * m_grid.lowestCost());
        });
    });
}

std::vector<QPoint> PathFinder::fewestSteps(QPoint from, QPoint to, const IsTaken& isTaken) {
    return search(from, to, [&](const Frontier::Open& open, QPoint here) {
        for (const QPoint step : std::span(steps).first(4))
            if (const QPoint next = here + step; m_grid.isFree(next) && (next == to || !isTaken || !isTaken(next)))
                m_frontier.reach(m_grid.indexOf(next), open.cell, open.cost + 1, (to - next).manhattanLength());
    });
}

std::vector<QPointF> PathFinder::path(QPointF from, QPointF to) {
    m_explored.clear();
    if (m_grid.isStraightPath(from, to))
        return {to};
    return m_grid.smoothed(from, cells(cellAt(from), cellAt(to)), to);
}

} // namespace sandtable::nav
