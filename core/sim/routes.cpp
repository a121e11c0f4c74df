#include "sim/routes.h"

#include "base/geometry.h"
#include "sim/movement.h"

namespace sandtable::sim {
namespace {

/// In cells, leaving out the start.
using Corners = std::vector<QPointF>;

const nav::FlowField& flowFieldTo(Context& context, QPoint goal) {
    constexpr std::size_t mostBytes = std::size_t{64} << 20;
    const nav::Grid& grid = context.setup.grid;
    if (!context.flowFields.contains(grid.indexOf(goal)) && context.flowFields.size() * grid.size() > mostBytes)
        context.flowFields.clear();
    return context.flowFields.try_emplace(grid.indexOf(goal), grid, goal).first->second;
}

Corners stepsBetween(Context& context, QPointF from, QPointF to) {
    const std::vector<QPoint> cells = context.finder.fewestSteps(nav::cellAt(from), nav::cellAt(to));
    Corners middles;
    for (int index = 0; index < countOf(cells); ++index) {
        // Every snapshot copies the paths, so long ones keep only their turns.
        const bool isOnTheWay =
            index > 1 && index + 1 < countOf(cells) && cells[index - 1] + cells[index + 1] == cells[index] * 2;
        if (!isOnTheWay || context.setup.grid.isSmall())
            middles.push_back(nav::middleOf(cells[index]));
    }
    if (middles.size() > 1 && (middles[1].x() == from.x() || middles[1].y() == from.y()))
        middles.erase(middles.begin());
    return middles;
}

Corners routeOf(Context& context, const Unit& unit, QPointF from, QPointF to) {
    const Setup& setup = context.setup;
    if (movesOnGrid(setup, unit))
        return stepsBetween(context, from, to);
    if (followsFlowField(setup, unit))
        return setup.grid.smoothed(from, flowFieldTo(context, nav::cellAt(to)).cellsFrom(nav::cellAt(from)), to);
    if (unit.graph != none && unit.order.task != Task::Flow)
        if (auto found = setup.graphs.at(unit.graph).path(setup.grid, from, to); !found.corners.empty())
            return found.corners;
    return context.finder.path(from, to);
}

/// Follows a goal that moves without searching the whole way again. The path still leads to where the goal was at the
/// last search, the anchor, and a tail leads on from there.
class Repair {
public:
    Repair(Context& context, int index)
        : m_context(context), m_grid(context.setup.grid), m_cell(context.setup.cell()),
          m_unit(context.world.units[index]), m_path(context.world.paths[index]),
          m_isOnGrid(movesOnGrid(context.setup, m_unit)), m_anchorCell(context.setup.cellOf(m_unit.goal)) {}

    /// If the way to the anchor costs R and the tail t, no path costs less than R − t. So this keeps the whole, R + t,
    /// within a tenth of the cheapest.
    bool hasShortTail() const {
        const int anchor = findAnchor();
        if (anchor == countOf(m_path))
            return false;
        double tail = 0;
        for (int corner = 0; corner < anchor; ++corner)
            tail += costTo(corner);
        return isRestAtLeast(anchor, tail * restPerTail);
    }

    bool leadTo(QPointF goal) {
        const int anchor = findAnchor();
        if (anchor == countOf(m_path) || !m_grid.connects(m_anchorCell, nav::cellAt(goal / m_cell)))
            return false;
        const double least = distance(m_path[anchor], goal) * (m_isOnGrid ? 1 : m_grid.lowestCost());
        if (!isRestAtLeast(anchor, least * restPerTail))
            return false;
        const Corners tail = tailBetween(m_path[anchor] / m_cell, goal / m_cell);
        m_path.erase(m_path.begin(), m_path.begin() + anchor);
        m_path.insert(m_path.begin(), tail.size(), {});
        std::transform(tail.rbegin(), tail.rend(), m_path.begin(), [&](QPointF corner) { return corner * m_cell; });
        if (!m_isOnGrid)
            m_path.front() = goal;
        return hasShortTail();
    }

private:
    static constexpr double restPerTail = 21;

    /// Its position in the path, which holds the corners backwards; past them if the unit has passed it.
    int findAnchor() const {
        const auto isAnchor = [&](QPointF corner) { return nav::cellAt(corner / m_cell) == m_anchorCell; };
        return static_cast<int>(std::ranges::find_if(m_path, isAnchor) - m_path.begin());
    }

    /// From the corner before. Such a line is on even ground, or else a single step.
    double costTo(int corner) const {
        const QPointF from = corner + 1 < countOf(m_path) ? m_path[corner + 1] : m_unit.position;
        const auto groundAt = [&](QPointF point) { return m_grid.cost(nav::cellAt(point / m_cell)); };
        return distance(from, m_path[corner]) * (m_isOnGrid ? 1 : (groundAt(from) + groundAt(m_path[corner])) / 2);
    }

    bool isRestAtLeast(int anchor, double cost) const {
        for (int corner = anchor; corner < countOf(m_path) && cost > 0; ++corner)
            cost -= costTo(corner);
        return cost <= 0;
    }

    Corners tailBetween(QPointF from, QPointF to) const {
        if (nav::cellAt(to) == m_anchorCell)
            return {};
        if (m_isOnGrid)
            return stepsBetween(m_context, from, to);
        return m_grid.isEvenWalk(from, to) ? Corners{to} : m_context.finder.path(from, to);
    }

    Context& m_context;
    const nav::Grid& m_grid;
    double m_cell;
    const Unit& m_unit;
    std::vector<QPointF>& m_path;
    bool m_isOnGrid;
    QPoint m_anchorCell;
};

} // namespace

bool followsFlowField(const Setup& setup, const Unit& unit) {
    // A field takes in the whole map, which on a larger one is too much for each goal.
    constexpr std::size_t mostCells = std::size_t{512} * 512;
    return unit.order.task == Task::Flow && !movesOnGrid(setup, unit) && setup.grid.size() <= mostCells;
}

void findPath(Context& context, int index, QPointF goal) {
    const Unit& unit = context.world.units[index];
    const double cell = context.setup.cell();
    const Corners corners = routeOf(context, unit, unit.position / cell, goal / cell);
    std::vector<QPointF>& path = context.world.paths[index];
    path.resize(corners.size());
    std::transform(corners.rbegin(), corners.rend(), path.begin(), [&](QPointF corner) { return corner * cell; });
    // Scaling there and back could put the end in the next cell.
    if (!path.empty() && !movesOnGrid(context.setup, unit) &&
        context.setup.cellOf(path.front()) != context.setup.cellOf(goal))
        path.front() = goal;
}

bool keepPath(Context& context, int index, QPointF goal) {
    const Setup& setup = context.setup;
    Unit& unit = context.world.units[index];
    std::vector<QPointF>& path = context.world.paths[index];
    const QPoint cell = setup.cellOf(goal);
    const bool isAsSearched = cell == setup.cellOf(unit.goal);
    if (unit.blocked || path.empty())
        return unit.blocked && isAsSearched;
    const bool isOnGrid = movesOnGrid(setup, unit);
    const bool canRepair = !setup.grid.isSmall() && unit.graph == none;
    if (canRepair ? cell == setup.cellOf(path.front()) : isAsSearched) {
        if (!isOnGrid)
            path.front() = goal;
        // As the unit comes nearer, a tail grows in proportion.
        return isAsSearched || (context.world.tick + index) % setup.scenario.ticksPerSecond != 0 ||
               Repair(context, index).hasShortTail();
    }
    if (!canRepair)
        return false;
    // A straight line is cheapest, and no dearer to find than a tail.
    if (path.size() == 1 && !isOnGrid && unit.order.task != Task::Flow &&
        setup.grid.isStraightPath(unit.position / setup.cell(), goal / setup.cell())) {
        unit.origin = unit.position;
        unit.goal = path.front() = goal;
        return true;
    }
    return Repair(context, index).leadTo(goal);
}

} // namespace sandtable::sim
