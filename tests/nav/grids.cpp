#include "grids.h"

namespace sandtable::test {

nav::Grid gridWithBoxes(Random& random, QSize size, int boxes, int largest, const std::vector<float>& costs) {
    const auto below = [&](std::size_t end) { return static_cast<int>(random.bits() % end); };
    std::vector<nav::Grid::Terrain> terrains{{}};
    for (const float cost : costs)
        terrains.push_back({cost, cost == 0});
    std::vector<std::uint8_t> cells(size.width() * size.height());
    for (int box = 0; box < boxes; ++box) {
        const int terrain = 1 + below(costs.size());
        const int left = below(size.width());
        const int top = below(size.height());
        const int right = std::min(size.width(), left + 1 + below(largest));
        const int bottom = std::min(size.height(), top + 1 + below(largest));
        for (int y = top; y < bottom; ++y)
            std::fill_n(cells.begin() + y * size.width() + left, right - left, terrain);
    }
    return {size.width(), cells, terrains};
}

double costOfStep(const nav::Grid& grid, QPoint from, QPoint step) {
    if (!grid.isFree(from + step) || !grid.isFree(from + QPoint(step.x(), 0)) ||
        !grid.isFree(from + QPoint(0, step.y())))
        return 0;
    return (step.manhattanLength() == 2 ? std::numbers::sqrt2 : 1) * (grid.cost(from) + grid.cost(from + step)) / 2;
}

QPoint randomCell(Random& random, const nav::Grid& grid) {
    return grid.pointOf(static_cast<int>(random.bits() % grid.size()));
}

} // namespace sandtable::test
