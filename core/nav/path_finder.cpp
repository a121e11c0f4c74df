#include "nav/path_finder.h"

#include "base/lists.h"
#include "nav/frontier.h"
#include "nav/goal_fields.h"
#include "nav/jump_points.h"

namespace sandtable::nav {
namespace {

using Cells = std::vector<QPoint>;

constexpr int anyNumber = std::numeric_limits<int>::max();

Cells withCellsBetween(const Cells& turns) {
    Cells cells{turns.front()};
    for (const QPoint turn : turns)
        for (const QPoint step = stepAlong(turn - cells.back()); cells.back() != turn;)
            cells.push_back(cells.back() + step);
    return cells;
}

} // namespace

/// The ends of each search are connected.
class PathFinder::Searches {
public:
    Searches(const Grid& grid, Explored* explored)
        : m_grid(grid), m_explored(explored), m_byTerrain(grid, Metric::Terrain), m_bySteps(grid, Metric::Steps) {
        if (explored)
            explored->cells.resize(grid.size());
    }

    std::int64_t cellsSearched() const { return m_searched + m_byTerrain.searched() + m_bySteps.searched(); }

    Cells cheapest(QPoint from, QPoint to) {
        if (m_grid.isSmall())
            return cellByCell(from, to);
        if (suitsJumps() && isCheapest(from) && isCheapest(to)) {
            // No way is shorter than this one, so if it keeps to the cheapest ground, none is cheaper.
            Cells cells = withCellsBetween(byJumps(from, to));
            if (m_grid.cheapestCount() == m_grid.freeCount() ||
                std::ranges::all_of(cells, [this](QPoint cell) { return isCheapest(cell); }))
                return cells;
        }
        return withField(m_byTerrain, to, [&](CostField& field) { return field.cellsFrom(from); });
    }

    Cells fewestSteps(QPoint from, QPoint to, const IsTaken& isTaken) {
        // In the open, A* runs straight to the goal, while a field settles the whole box between the ends.
        const int most = m_grid.isSmall() ? anyNumber : 256 + 2 * (to - from).manhattanLength();
        if (std::optional<Cells> cells = stepByStep(from, to, isTaken, most))
            return *std::move(cells);
        if (!isTaken)
            return withField(m_bySteps, to, [&](CostField& field) { return field.cellsFrom(from); });
        // A goal that is hemmed in is found to be so from its own side.
        constexpr int mostHemmedIn = 256;
        if (const std::optional<Cells> back = stepByStep(to, from, isTaken, mostHemmedIn); back && back->empty())
            return {};
        return withField(m_bySteps, to, [&](CostField& field) {
            return *stepByStep(from, to, isTaken, anyNumber, [&](QPoint cell) {
                return static_cast<int>(field.costFrom(cell) / CostField::perStep);
            });
        });
    }

private:
    bool isCheapest(QPoint cell) const { return m_grid.cost(cell) == m_grid.lowestCost(); }

    /// Jumps know only walls, and gain little among many.
    bool suitsJumps() {
        if (m_grid.cheapestCount() < m_grid.freeCount() * 0.9)
            return false;
        if (!m_jumps)
            m_jumps.emplace(m_grid);
        return m_jumps->count() < m_grid.freeCount() / 2;
    }

    /// A*. Gives nothing if it has not ended after looking at `most` cells.
    template <class Expand>
    std::optional<Cells> bestFirst(QPoint from, QPoint to, int most, const Expand& expand) {
        m_frontier.begin(m_grid, from);
        while (const std::optional<Frontier::Open> open = m_frontier.next()) {
            if (most-- == 0)
                return std::nullopt;
            ++m_searched;
            if (m_explored)
                m_explored->cells[open->cell] = true;
            const QPoint here = m_grid.pointOf(open->cell);
            if (here == to)
                return m_frontier.wayTo(m_grid, to);
            expand(*open, here);
        }
        return Cells();
    }

    Cells cellByCell(QPoint from, QPoint to) {
        return *bestFirst(from, to, anyNumber, [&](const Frontier::Open& open, QPoint here) {
            m_grid.forEachStep(open.cell, [&](QPoint step, int there, double cost) {
                if (m_frontier.improves(there, open.cost + cost))
                    m_frontier.reach(there, open.cell, open.cost + cost,
                                     octileDistance(here + step, to) * m_grid.lowestCost());
            });
        });
    }

    /// Gives only the cells that it jumps between.
    Cells byJumps(QPoint from, QPoint to) {
        return *bestFirst(from, to, anyNumber, [&](const Frontier::Open& open, QPoint here) {
            const QPoint before = here == from ? here : m_grid.pointOf(m_frontier.previousOf(open.cell));
            if (m_explored)
                m_explored->jumps.emplace_back(before, here);
            for (unsigned onward = m_jumps->onward(open.cell, here - before); onward != 0; onward &= onward - 1) {
                const int direction = std::countr_zero(onward);
                if (const QPoint there = here + steps[direction] * m_jumps->jump(here, direction, to); there != here)
                    m_frontier.reach(m_grid.indexOf(there), open.cell, open.cost + octileDistance(here, there),
                                     octileDistance(there, to));
            }
        });
    }

    template <class Rest>
    std::optional<Cells> stepByStep(QPoint from, QPoint to, const IsTaken& isTaken, int most, const Rest& rest) {
        return bestFirst(from, to, most, [&](const Frontier::Open& open, QPoint here) {
            for (const QPoint step : std::span(steps).first(4)) {
                const QPoint next = here + step;
                if (m_grid.isFree(next) && m_frontier.improves(m_grid.indexOf(next), open.cost + 1) &&
                    (next == to || !isTaken || !isTaken(next)))
                    m_frontier.reach(m_grid.indexOf(next), open.cell, open.cost + 1, rest(next));
            }
        });
    }

    std::optional<Cells> stepByStep(QPoint from, QPoint to, const IsTaken& isTaken, int most) {
        return stepByStep(from, to, isTaken, most, [=](QPoint cell) { return (to - cell).manhattanLength(); });
    }

    template <class Ask>
    Cells withField(GoalFields& fields, QPoint goal, const Ask& ask) {
        return fields.with(goal, [&](CostField& field) {
            Cells cells = ask(field);
            for (int cell = 0; m_explored && cell < countOf(m_grid); ++cell)
                if (field.hasReached(cell))
                    m_explored->cells[cell] = true;
            return cells;
        });
    }

    const Grid& m_grid;
    Explored* m_explored;
    Frontier m_frontier;
    std::optional<JumpPoints> m_jumps;
    GoalFields m_byTerrain;
    GoalFields m_bySteps;
    std::int64_t m_searched = 0; ///< With the frontier.
};

PathFinder::PathFinder(const Grid& grid, Explored* explored)
    : m_grid(grid), m_searches(std::make_unique<Searches>(grid, explored)) {}

PathFinder::~PathFinder() = default;

std::vector<QPoint> PathFinder::cells(QPoint from, QPoint to) {
    return m_grid.connects(from, to) ? m_searches->cheapest(from, to) : Cells();
}

std::optional<double> PathFinder::cost(QPoint from, QPoint to) {
    const Cells way = cells(from, to);
    if (way.empty())
        return std::nullopt;
    // Summed apart, equally cheap paths come to the same last digit.
    std::array<double, 2> straightAndDiagonal{};
    for (int index = 1; index < countOf(way); ++index)
        straightAndDiagonal[(way[index] - way[index - 1]).manhattanLength() - 1] +=
            (m_grid.cost(way[index - 1]) + m_grid.cost(way[index])) / 2;
    return straightAndDiagonal[0] + std::numbers::sqrt2 * straightAndDiagonal[1];
}

std::vector<QPointF> PathFinder::path(QPointF from, QPointF to) {
    if (m_grid.isStraightPath(from, to))
        return {to};
    return m_grid.smoothed(from, cells(cellAt(from), cellAt(to)), to);
}

std::vector<QPoint> PathFinder::fewestSteps(QPoint from, QPoint to, const IsTaken& isTaken) {
    return m_grid.connects(from, to) ? m_searches->fewestSteps(from, to, isTaken) : Cells();
}

std::int64_t PathFinder::cellsSearched() const {
    return m_searches->cellsSearched();
}

} // namespace sandtable::nav
