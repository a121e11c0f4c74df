#include "nav/grid.h"

#include "base/cancelling.h"
#include "base/geometry.h"
#include "base/lists.h"

#include <limits>
#include <span>

namespace sandtable::nav {
namespace {

/// Whether `accepts` holds for every cell that the line touches. Through a corner, that is all four.
template <class Accepts>
bool allCellsOn(QPointF from, QPointF to, const Accepts& accepts) {
    constexpr double never = std::numeric_limits<double>::infinity();
    QPoint cell = cellAt(from);
    const QPoint last = cellAt(to);
    const QPointF delta = to - from;
    const QPoint stepX(delta.x() > 0 ? 1 : -1, 0);
    const QPoint stepY(0, delta.y() > 0 ? 1 : -1);
    while (accepts(cell)) {
        if (cell == last)
            return true;
        const double toX = cell.x() == last.x() ? never : (cell.x() + (delta.x() > 0 ? 1 : 0) - from.x()) / delta.x();
        const double toY = cell.y() == last.y() ? never : (cell.y() + (delta.y() > 0 ? 1 : 0) - from.y()) / delta.y();
        if (toX == toY && !accepts(cell + stepX))
            return false;
        cell += toX < toY ? stepX : stepY;
    }
    return false;
}

} // namespace

Grid::Grid(int width, std::vector<Cell> cells)
    : m_width(width), m_height(width > 0 ? countOf(cells) / width : 0), m_cells(std::move(cells)) {
    for (const Cell& cell : m_cells) {
        if (cell.cost > 0)
            m_lowestCost = std::min(m_lowestCost, cell.cost);
        m_highestCost = std::max(m_highestCost, cell.cost);
    }
    labelRegions();
    findOpenSteps();
}

void Grid::findOpenSteps() {
    m_openSteps.reserve(size());
    for (int y = 0; y < m_height; ++y) {
        stopIfCancelled();
        for (int x = 0; x < m_width; ++x) {
            unsigned free = 0;
            for (int direction = 0; direction < countOf(steps); ++direction)
                free |= static_cast<unsigned>(isFree(QPoint(x, y) + steps[direction])) << direction;
            // Each diagonal lies between the straight step of its number and the next, and needs both.
            const unsigned straight = free & 15U;
            m_openSteps.push_back(straight | (free & (straight & (straight >> 1 | straight << 3)) << 4));
        }
    }
}

double Grid::stepCost(QPoint from, QPoint step) const {
    const float there = cost(from + step);
    const bool isDiagonal = step.x() != 0 && step.y() != 0;
    if (there == 0 || (isDiagonal && !(isFree(from + QPoint(step.x(), 0)) && isFree(from + QPoint(0, step.y())))))
        return 0;
    return (isDiagonal ? std::numbers::sqrt2 : 1) * (cost(from) + there) / 2;
}

std::vector<QPointF> Grid::smoothed(QPointF from, const std::vector<QPoint>& cells, QPointF to) const {
    const auto at = [&](std::size_t index) { return index + 1 == cells.size() ? to : middleOf(cells[index]); };
    // The first cell's middle is skipped where possible: turning back to it would make a pursuer dither.
    const std::size_t first = cells.size() > 1 && isOpen(from, at(1)) ? 1 : 0;
    std::vector<QPointF> corners;
    for (std::size_t index = first; index < cells.size(); ++index) {
        stopIfCancelled();
        if (index + 1 == cells.size() || !isEvenWalk(corners.empty() ? from : corners.back(), at(index + 1)))
            corners.push_back(at(index));
    }
    return corners;
}

/// Corners cannot be cut, so whatever eight directions connect, four do too.
void Grid::labelRegions() {
    m_regions.assign(m_cells.size(), -1);
    std::vector<QPoint> open;
    for (int seed = 0; seed < countOf(m_cells); ++seed) {
        const auto claim = [&](QPoint cell) {
            if (isFree(cell) && m_regions[indexOf(cell)] < 0) {
                m_regions[indexOf(cell)] = seed;
                open.push_back(cell);
            }
        };
        claim(pointOf(seed));
        while (!open.empty()) {
            const QPoint cell = open.back();
            open.pop_back();
            for (const QPoint step : std::span(steps).first(4))
                claim(cell + step);
        }
    }
}

bool Grid::canSee(QPointF from, QPointF to) const {
    return allCellsOn(from, to, [this](QPoint cell) { return contains(cell) && !m_cells[indexOf(cell)].opaque; });
}

bool Grid::isOpen(QPointF from, QPointF to) const {
    return allCellsOn(from, to, [this](QPoint cell) { return isFree(cell); });
}

bool Grid::isEvenWalk(QPointF from, QPointF to) const {
    constexpr double girth = 0.3;
    const float ground = cost(cellAt(from));
    const QPointF side = perpendicular(unitVector(to - from)) * girth;
    return ground > 0 && allCellsOn(from, to, [&](QPoint cell) { return cost(cell) == ground; }) &&
           isOpen(from + side, to + side) && isOpen(from - side, to - side);
}

std::optional<QPoint> Grid::freeCellNear(QPointF position, std::optional<QPoint> from) const {
    constexpr int reach = 4;
    const QPoint wanted = cellAt(position);
    const QPoint centre(std::clamp(wanted.x(), 0, m_width - 1), std::clamp(wanted.y(), 0, m_height - 1));
    std::optional<QPoint> best;
    for (int y = -reach; y <= reach; ++y) {
        for (int x = -reach; x <= reach; ++x) {
            const QPoint cell = centre + QPoint(x, y);
            if (connects(from.value_or(cell), cell) &&
                (!best || distance(middleOf(cell), position) < distance(middleOf(*best), position)))
                best = cell;
        }
    }
    return best;
}

} // namespace sandtable::nav
