#include "nav/ruler.h"

namespace sandtable::nav {

Ruler::Ruler(const Grid& grid) : m_grid(grid) {
    if (!grid.isUniform())
        return;
    m_jumps.resize(grid.size());
    for (int direction = 0; direction < 4; ++direction)
        measureJumps(direction);
}

/// Whether a wall beside a straight walk has just ended, so that a shortest path may have to turn here.
bool Ruler::hasSideOpening(QPoint cell, QPoint step, QPoint side) const {
    return m_grid.isFree(cell + side) && !m_grid.isFree(cell + side - step);
}

void Ruler::measureJumps(int direction) {
    const QPoint step = steps[direction];
    const int count = static_cast<int>(m_grid.size());
    for (int done = 0; done < count; ++done) {
        // Against the direction, so that the next cell is already known.
        const int index = step.x() + step.y() > 0 ? count - 1 - done : done;
        const QPoint next = m_grid.pointOf(index) + step;
        if (!m_grid.isFree(next))
            continue;
        const int onward = m_jumps[m_grid.indexOf(next)][direction];
        const bool turns =
            hasSideOpening(next, step, step.transposed()) || hasSideOpening(next, step, -step.transposed());
        m_jumps[index][direction] = static_cast<std::int16_t>(turns ? 1 : onward + (onward > 0 ? 1 : -1));
    }
}

/// The steps to the goal or the next jump point; 0 if a wall comes first.
int Ruler::straightJump(QPoint from, QPoint step, QPoint goal) const {
    const int jump = m_jumps[m_grid.indexOf(from)][step.x() != 0 ? 1 - step.x() : 2 - step.y()];
    const int toGoal = QPoint::dotProduct(goal - from, step);
    return toGoal > 0 && toGoal <= std::abs(jump) && from + step * toGoal == goal ? toGoal : std::max(jump, 0);
}

int Ruler::diagonalJump(QPoint from, QPoint step, QPoint goal) const {
    for (int count = 1; m_grid.stepCost(from, step) > 0; ++count) {
        from += step;
        if (from == goal || straightJump(from, {step.x(), 0}, goal) > 0 || straightJump(from, {0, step.y()}, goal) > 0)
            return count;
    }
    return 0;
}

void Ruler::expand(const Frontier::Open& open, QPoint goal) {
    const QPoint here = m_grid.pointOf(open.cell);
    const auto go = [&](QPoint step) {
        const int count = m_jumps.empty()               ? 1
                          : step.manhattanLength() == 2 ? diagonalJump(here, step, goal)
                                                        : straightJump(here, step, goal);
        const QPoint there = here + step * count;
        if (const double cost = count * m_grid.stepCost(here, step); cost > 0)
            m_frontier.reach(m_grid.indexOf(there), open.cell, open.cost + cost,
                             octileDistance(there, goal) * m_grid.lowestCost());
    };
    const int previous = m_frontier.previousOf(open.cell);
    if (previous < 0 || m_jumps.empty()) {
        std::ranges::for_each(steps, go);
        return;
    }
    const QPoint came = here - m_grid.pointOf(previous);
    const QPoint step(std::clamp(came.x(), -1, 1), std::clamp(came.y(), -1, 1));
    go(step);
    if (step.manhattanLength() == 2) {
        go({step.x(), 0});
        go({0, step.y()});
        return;
    }
    for (const QPoint side : {step.transposed(), -step.transposed()}) {
        if (hasSideOpening(here, step, side)) {
            go(side);
            go(side + step);
        }
    }
}

std::optional<double> Ruler::length(QPoint from, QPoint to) {
    if (!m_grid.connects(from, to))
        return std::nullopt;
    m_frontier.begin(m_grid, from);
    while (const std::optional<Frontier::Open> open = m_frontier.next()) {
        if (open->cell == m_grid.indexOf(to))
            return open->cost;
        expand(*open, to);
    }
    return std::nullopt;
}

} // namespace sandtable::nav
