#pragma once

#include <QPoint>
#include <QPointF>

#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <numbers>
#include <optional>
#include <vector>

namespace sandtable::nav {

/// Positions here are in cells: the middle of the first is (0.5, 0.5).
inline QPoint cellAt(QPointF position) {
    // Anything far outside is simply outside, and must not overflow. floor() and fmin() would be calls.
    const auto index = [](double value) {
        const double bounded = value > -1e6 ? std::min(value, 1e6) : -1e6;
        const int whole = static_cast<int>(bounded);
        return whole > bounded ? whole - 1 : whole;
    };
    return {index(position.x()), index(position.y())};
}

inline QPointF middleOf(QPoint cell) {
    return {cell.x() + 0.5, cell.y() + 0.5};
}

/// The four straight steps, clockwise from east, then the diagonal ones.
inline constexpr std::array<QPoint, 8> steps{QPoint(1, 0), QPoint(0, 1),  QPoint(-1, 0),  QPoint(0, -1),
                                             QPoint(1, 1), QPoint(-1, 1), QPoint(-1, -1), QPoint(1, -1)};

/// The length of the shortest way in eight directions, on open ground.
inline double octileDistance(QPoint a, QPoint b) {
    const int x = std::abs(a.x() - b.x());
    const int y = std::abs(a.y() - b.y());
    return std::max(x, y) + (std::numbers::sqrt2 - 1) * std::min(x, y);
}

class Grid {
public:
    struct Cell {
        float cost = 1; ///< 0 where nothing can go.
        bool opaque = false;
    };

    Grid() = default;
    /// `cells` go row by row.
    Grid(int width, std::vector<Cell> cells);

    int width() const { return m_width; }
    int height() const { return m_height; }
    int indexOf(QPoint cell) const { return cell.y() * m_width + cell.x(); }
    QPoint pointOf(int index) const { return {index % m_width, index / m_width}; }
    std::size_t size() const { return m_cells.size(); }
    bool contains(QPoint cell) const {
        return cell.x() >= 0 && cell.y() >= 0 && cell.x() < m_width && cell.y() < m_height;
    }
    float cost(QPoint cell) const { return contains(cell) ? m_cells[indexOf(cell)].cost : 0; }
    float lowestCost() const { return m_lowestCost; }
    /// Whether all free cells cost the same.
    bool isUniform() const { return m_highestCost <= m_lowestCost; }
    /// Of the step to a neighbouring cell; 0 if that is blocked or cuts a corner.
    double stepCost(QPoint from, QPoint step) const;
    /// Calls `visit(step, index, cost)` for each step that can be taken from a free cell, in the order of `steps`.
    template <class Visit>
    void forEachStep(int from, const Visit& visit) const {
        for (unsigned open = m_openSteps[from]; open != 0; open &= open - 1) {
            const int direction = std::countr_zero(open);
            const int there = from + indexOf(steps[direction]);
            visit(steps[direction], there,
                  (direction >= 4 ? std::numbers::sqrt2 : 1) * (m_cells[from].cost + m_cells[there].cost) / 2);
        }
    }
    bool isFree(QPoint cell) const { return cost(cell) > 0; }
    bool isOpaque(QPoint cell) const { return contains(cell) && m_cells[indexOf(cell)].opaque; }
    /// Whether a path exists, without searching for it.
    bool connects(QPoint a, QPoint b) const {
        return isFree(a) && isFree(b) && m_regions[indexOf(a)] == m_regions[indexOf(b)];
    }

    bool canSee(QPointF from, QPointF to) const;
    /// Whether a point could move along the line without touching a blocked cell.
    bool isOpen(QPointF from, QPointF to) const;
    /// Whether a unit with some girth can walk the line on ground that all costs the same.
    bool isEvenWalk(QPointF from, QPointF to) const;
    /// Whether no search could find a cheaper way than the line.
    bool isStraightPath(QPointF from, QPointF to) const {
        return cost(cellAt(from)) == m_lowestCost && isEvenWalk(from, to);
    }
    /// The corners of a walk along neighbouring cells, leaving out `from` and ending with `to`.
    std::vector<QPointF> smoothed(QPointF from, const std::vector<QPoint>& cells, QPointF to) const;
    /// The closest free cell within a few cells, connected to `from` if that is given.
    std::optional<QPoint> freeCellNear(QPointF position, std::optional<QPoint> from = {}) const;

private:
    void labelRegions();
    void findOpenSteps();

    int m_width = 0;
    int m_height = 0;
    float m_lowestCost = std::numeric_limits<float>::max();
    float m_highestCost = 0;
    std::vector<Cell> m_cells;
    std::vector<int> m_regions;
    std::vector<std::uint8_t> m_openSteps; ///< By cell: a bit for each of `steps`.
};

} // namespace sandtable::nav
