#pragma once

#include <QPoint>
#include <QPointF>

#include <cmath>
#include <optional>
#include <vector>

namespace sandtable::nav {

/// Positions here are in cells: the middle of the first is (0.5, 0.5).
inline QPoint cellAt(QPointF position) {
    // Anything far outside is simply outside, and must not overflow.
    const auto index = [](double value) {
        return static_cast<int>(std::floor(std::fmin(1e6, std::fmax(-1e6, value))));
    };
    return {index(position.x()), index(position.y())};
}

inline QPointF middleOf(QPoint cell) {
    return {cell.x() + 0.5, cell.y() + 0.5};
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
    bool contains(QPoint cell) const {
        return cell.x() >= 0 && cell.y() >= 0 && cell.x() < m_width && cell.y() < m_height;
    }
    float cost(QPoint cell) const { return contains(cell) ? m_cells[indexOf(cell)].cost : 0; }
    float lowestCost() const { return m_lowestCost; }
    bool isFree(QPoint cell) const { return cost(cell) > 0; }
    /// Whether a path exists, without searching for it.
    bool connects(QPoint a, QPoint b) const {
        return isFree(a) && isFree(b) && m_regions[indexOf(a)] == m_regions[indexOf(b)];
    }

    bool canSee(QPointF from, QPointF to) const;
    /// Whether a point could move along the line without touching a blocked cell.
    bool isOpen(QPointF from, QPointF to) const;
    /// Whether a unit with some girth can walk the line on ground that all costs the same.
    bool isEvenWalk(QPointF from, QPointF to) const;
    /// The closest free cell within a few cells, connected to `from` if that is given.
    std::optional<QPoint> freeCellNear(QPointF position, std::optional<QPoint> from = {}) const;

private:
    void labelRegions();

    int m_width = 0;
    int m_height = 0;
    float m_lowestCost = 1;
    std::vector<Cell> m_cells;
    std::vector<int> m_regions;
};

} // namespace sandtable::nav
