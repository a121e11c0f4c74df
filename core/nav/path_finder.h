#pragma once

#include "nav/grid.h"

#include <QLine>

#include <functional>
#include <memory>

namespace sandtable::nav {

/// What searches have looked at.
struct Explored {
    std::vector<bool> cells;  ///< By cell.
    std::vector<QLine> jumps; ///< To the cells that jump point search looked at, from those before them.
};

/// Finds cheapest paths, without cutting corners, by the method that suits the map. What it keeps from one search
/// makes later ones quicker, but a path depends on the grid and the question alone.
class PathFinder {
public:
    using IsTaken = std::function<bool(QPoint)>;

    /// If `explored` is given, the searches add to it.
    explicit PathFinder(const Grid& grid, Explored* explored = nullptr);
    PathFinder(const PathFinder&) = delete;
    PathFinder& operator=(const PathFinder&) = delete;
    ~PathFinder();

    /// The cells of a cheapest path in eight directions, with both ends; empty if there is none.
    std::vector<QPoint> cells(QPoint from, QPoint to);
    /// What that path costs. Nothing if an end is blocked or outside, or no path joins them.
    std::optional<double> cost(QPoint from, QPoint to);
    /// The corners of a smoothed path, ending with `to` and leaving out `from`; empty if there is none.
    std::vector<QPointF> path(QPointF from, QPointF to);
    /// The fewest steps in four directions, round the cells that are taken. The goal itself may be taken.
    std::vector<QPoint> fewestSteps(QPoint from, QPoint to, const IsTaken& isTaken = {});
    /// How many cells its searches have looked at so far.
    std::int64_t cellsSearched() const;

private:
    class Searches;

    const Grid& m_grid;
    std::unique_ptr<Searches> m_searches;
};

} // namespace sandtable::nav
