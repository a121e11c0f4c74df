#include "nav/landmarks.h"

#include "base/cancelling.h"
#include "base/lists.h"

namespace sandtable::nav {
namespace {

constexpr Cost mostUnits = std::numeric_limits<std::int16_t>::max();

/// By landmark and region: the cell that is nearest to a corner of the map, or to the middle of a side.
std::array<std::vector<int>, Landmarks::count> landmarkCells(const Grid& grid) {
    std::array<std::vector<int>, Landmarks::count> cells;
    cells.fill(std::vector(grid.regions().count(), -1));
    for (int index = 0; index < countOf(grid); ++index) {
        // A cell with free ground all round is the nearest to none.
        if (grid.openSteps(index) == 255 || !grid.isFree(grid.pointOf(index)))
            continue;
        stopIfCancelled();
        const int region = grid.regions().of(grid.pointOf(index));
        for (int landmark = 0; landmark < Landmarks::count; ++landmark) {
            const QPoint rim((steps[landmark].x() + 1) * grid.width() / 2,
                             (steps[landmark].y() + 1) * grid.height() / 2);
            int& best = cells[landmark][region];
            if (best < 0 || octileDistance(grid.pointOf(index), rim) < octileDistance(grid.pointOf(best), rim))
                best = index;
        }
    }
    return cells;
}

/// Fits several times the mean cost. Going by the highest would let one dear patch blur all the rest.
Cost unitFor(const Grid& grid, const CostField& field) {
    constexpr double room = 4;
    double sum = 0;
    for (int cell = 0; cell < countOf(grid); ++cell)
        sum += field.hasReached(cell) ? static_cast<double>(field.knownCost(cell)) : 0;
    return static_cast<Cost>(room * sum / grid.freeCount()) / mostUnits + 1;
}

} // namespace

Landmarks::Landmarks(const Grid& grid, CostField& field) : m_costs(grid.size()) {
    const auto cells = landmarkCells(grid);
    for (int landmark = 0; landmark < count; ++landmark) {
        field.begin(cells[landmark]);
        field.complete();
        if (landmark == 0)
            m_unit = unitFor(grid, field);
        for (int cell = 0; cell < countOf(grid); ++cell)
            if (field.hasReached(cell))
                m_costs[cell][landmark] =
                    static_cast<std::int16_t>(std::min(field.knownCost(cell) / m_unit, mostUnits));
    }
}

} // namespace sandtable::nav
