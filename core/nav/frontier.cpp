#include "nav/frontier.h"

#include "base/cancelling.h"

namespace sandtable::nav {

void Frontier::begin(const Grid& grid, QPoint start) {
    if (!m_visits)
        m_visits = ZeroedArray<Visit>(grid.size());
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

} // namespace sandtable::nav
