#include "nav/flow_field.h"

#include "nav/frontier.h"

#include <algorithm>

namespace sandtable::nav {

FlowField::FlowField(const Grid& grid, QPoint goal) : m_grid(&grid), m_goal(goal), m_steps(grid.size(), steps.size()) {
    if (!grid.isFree(goal))
        return;
    Frontier frontier;
    frontier.begin(grid, goal);
    while (const std::optional<Frontier::Open> open = frontier.next()) {
        const int onward = frontier.previousOf(open->cell);
        grid.forEachStep(open->cell, [&](QPoint step, int there, double cost) {
            if (there == onward)
                m_steps[open->cell] = static_cast<std::uint8_t>(std::ranges::find(steps, step) - steps.begin());
            else if (frontier.improves(there, open->cost + cost))
                frontier.reach(there, open->cell, open->cost + cost, 0);
        });
    }
}

QPoint FlowField::stepAt(QPoint cell) const {
    const std::size_t step = m_grid->contains(cell) ? m_steps[m_grid->indexOf(cell)] : steps.size();
    return step < steps.size() ? steps[step] : QPoint();
}

std::vector<QPoint> FlowField::cellsFrom(QPoint cell) const {
    if (!m_grid->connects(cell, m_goal))
        return {};
    std::vector<QPoint> cells{cell};
    while (cells.back() != m_goal)
        cells.push_back(cells.back() + stepAt(cells.back()));
    return cells;
}

} // namespace sandtable::nav
