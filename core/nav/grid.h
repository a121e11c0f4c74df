#pragma once

#include "nav/cells.h"
#include "nav/plains.h"
#include "nav/regions.h"

#include <bit>
#include <limits>
#include <optional>

namespace sandtable::nav {

/// The ground. It never changes and remembers nothing, so any number of threads can ask it.
class Grid {
public:
    struct Terrain {
        float cost = 1; ///< 0 where nothing can go.
        bool opaque = false;
    };

    /// The most cells of a map on which every search is quick, whatever its method.
    static constexpr int mostSmallCells = 64 * 64;

    Grid() = default;
    /// `cells` go row by row, and are positions in `terrains`.
    Grid(int width, std::vector<std::uint8_t> cells, std::vector<Terrain> terrains);

    int width() const { return m_width; }
    int height() const { return m_height; }
    int indexOf(QPoint cell) const { return cell.y() * m_width + cell.x(); }
    QPoint pointOf(int index) const { return {index % m_width, index / m_width}; }
    std::size_t size() const { return m_cells.size(); }
    bool isSmall() const { return size() <= mostSmallCells; }
    bool contains(QPoint cell) const {
        return static_cast<unsigned>(cell.x()) < static_cast<unsigned>(m_width) &&
               static_cast<unsigned>(cell.y()) < static_cast<unsigned>(m_height);
    }

    const std::vector<Terrain>& terrains() const { return m_terrains; }
    int terrainOf(int index) const { return m_cells[index]; }
    float cost(QPoint cell) const { return contains(cell) ? at(indexOf(cell)).cost : 0; }
    float lowestCost() const { return m_lowestCost; }
    /// Of the free cells.
    float medianCost() const { return m_medianCost; }
    int freeCount() const { return m_freeCount; }
    /// How many cells have the lowest cost.
    int cheapestCount() const { return m_cheapestCount; }
    bool isFree(QPoint cell) const { return cost(cell) > 0; }
    bool isOpaque(QPoint cell) const { return contains(cell) && at(indexOf(cell)).opaque; }

    /// A bit for each of `steps` that can be taken from a cell.
    unsigned openSteps(int index) const { return m_openSteps[index]; }
    /// Whether the eight cells round one have its terrain.
    bool isAmidItsLike(int index) const { return (m_amidTheirLike[index / 64] >> index % 64 & 1) != 0; }
    /// Calls `visit(step, index, cost)` for each step that can be taken from a cell, in the order of `steps`.
    template <class Visit>
    void forEachStep(int from, const Visit& visit) const {
        for (unsigned open = openSteps(from); open != 0; open &= open - 1) {
            const int direction = std::countr_zero(open);
            const int there = from + indexOf(steps[direction]);
            visit(steps[direction], there,
                  (direction >= 4 ? std::numbers::sqrt2 : 1) * (at(from).cost + at(there).cost) / 2);
        }
    }

    const Regions& regions() const { return m_regions; }
    /// Whether a path exists, without searching for it.
    bool connects(QPoint a, QPoint b) const {
        return isFree(a) && isFree(b) && (m_regions.count() == 1 || m_regions.of(a) == m_regions.of(b));
    }

    bool canSee(QPointF from, QPointF to) const;
    /// Whether a point could move along the line without touching a blocked cell.
    bool isOpen(QPointF from, QPointF to) const {
        const QPoint cell = cellAt(from);
        return cell == cellAt(to) ? isFree(cell) : isOpenAcrossCells(from, to);
    }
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
    const Terrain& at(int index) const { return m_terrains[m_cells[index]]; }
    void countCosts();
    void findStepsAndRegions();
    void findCellsAmidTheirLike();
    bool isOpenAcrossCells(QPointF from, QPointF to) const;
    template <class Accepts>
    bool allCellsOn(QPointF from, QPointF to, const Accepts& accepts) const;

    int m_width = 0;
    int m_height = 0;
    float m_lowestCost = std::numeric_limits<float>::max();
    float m_medianCost = 1;
    int m_freeCount = 0;
    int m_cheapestCount = 0;
    std::vector<std::uint8_t> m_cells;
    std::vector<Terrain> m_terrains;
    std::vector<std::uint8_t> m_openSteps;      ///< By cell.
    std::vector<std::uint64_t> m_amidTheirLike; ///< A bit for each cell.
    Regions m_regions;
    Plains m_plains;
};

} // namespace sandtable::nav
