#include "nav/grid.h"

#include "base/cancelling.h"
#include "base/geometry.h"
#include "base/lists.h"
#include "nav/line.h"

#include <map>

namespace sandtable::nav {
namespace {

/// A number from `first` to `last` that is the first or that `accepts`, and after which the next does not. Unless it
/// `leaps`, it is the lowest such.
template <class Accepts>
int lastAccepted(int first, int last, bool leaps, const Accepts& accepts) {
    int stride = 1;
    for (; first + stride <= last && accepts(first + stride); stride *= leaps ? 2 : 1)
        first += stride;
    for (int refused = std::min(first + stride, last + 1); refused - first > 1;) {
        const int middle = (first + refused) / 2;
        (accepts(middle) ? first : refused) = middle;
    }
    return first;
}

} // namespace

Grid::Grid(int width, std::vector<std::uint8_t> cells, std::vector<Terrain> terrains)
    : m_width(width), m_height(width > 0 ? countOf(cells) / width : 0), m_cells(std::move(cells)),
      m_terrains(std::move(terrains)), m_plains(m_width, m_height, m_cells) {
    countCosts();
    findStepsAndRegions();
    findCellsAmidTheirLike();
}

void Grid::countCosts() {
    std::vector<int> counts(m_terrains.size());
    for (const std::uint8_t terrain : m_cells)
        ++counts[terrain];
    std::map<float, int> cellsByCost;
    for (int terrain = 0; terrain < countOf(counts); ++terrain) {
        if (m_terrains[terrain].cost > 0 && counts[terrain] > 0) {
            cellsByCost[m_terrains[terrain].cost] += counts[terrain];
            m_freeCount += counts[terrain];
        }
    }
    if (cellsByCost.empty())
        return;
    std::tie(m_lowestCost, m_cheapestCount) = *cellsByCost.begin();
    int cheaper = 0;
    for (const auto& [cost, cells] : cellsByCost)
        if (std::exchange(cheaper, cheaper + cells) <= m_freeCount / 2)
            m_medianCost = cost;
}

void Grid::findStepsAndRegions() {
    // 1 for a free cell. There is a blocked one at each end.
    const auto freeIn = [this](int y) {
        std::vector<std::uint8_t> row(m_width + 2);
        if (y < m_height)
            std::ranges::transform(std::span(m_cells).subspan(y * m_width, m_width), row.begin() + 1,
                                   [terrains = m_terrains.data()](int terrain) { return terrains[terrain].cost > 0; });
        return row;
    };
    m_openSteps.resize(size());
    std::array rows{freeIn(m_height), freeIn(m_height), freeIn(0)};
    for (int y = 0; y < m_height; ++y) {
        stopIfCancelled();
        rows = {std::move(rows[1]), std::move(rows[2]), freeIn(y + 1)};
        const std::uint8_t* above = rows[0].data() + 1;
        const std::uint8_t* here = rows[1].data() + 1;
        const std::uint8_t* below = rows[2].data() + 1;
        std::uint8_t* open = m_openSteps.data() + y * m_width;
        for (int x = 0, width = m_width; x < width; ++x) {
            const unsigned straight = here[x + 1] | below[x] << 1 | here[x - 1] << 2 | above[x] << 3;
            const unsigned diagonal = below[x + 1] | below[x - 1] << 1 | above[x - 1] << 2 | above[x + 1] << 3;
            // Each diagonal lies between the straight step of its number and the next, and needs both.
            open[x] = here[x] * (straight | (diagonal & straight & (straight >> 1 | straight << 3)) << 4);
        }
        m_regions.addRow(std::span(rows[1]).subspan(1, m_width));
    }
    m_regions.finish();
}

void Grid::findCellsAmidTheirLike() {
    m_amidTheirLike.resize(size() / 64 + 1);
    for (int y = 1; y + 1 < m_height; ++y) {
        stopIfCancelled();
        // How many columns in a row have the same terrain three times.
        int alike = 0;
        for (int cell = y * m_width, end = cell + m_width, last = -1; cell < end; ++cell) {
            const int terrain = m_cells[cell];
            const bool isColumnAlike = ((m_cells[cell - m_width] ^ terrain) | (m_cells[cell + m_width] ^ terrain)) == 0;
            alike = isColumnAlike * (alike * (std::exchange(last, terrain) == terrain) + 1);
            m_amidTheirLike[(cell - 1) / 64U] |= std::uint64_t{alike >= 3} << (cell - 1) % 64U;
        }
    }
}

std::vector<QPointF> Grid::smoothed(QPointF from, const std::vector<QPoint>& cells, QPointF to) const {
    const int last = countOf(cells) - 1;
    const auto pointAt = [&](int index) { return index == last ? to : middleOf(cells[index]); };
    std::vector<QPointF> corners;
    int evenUntil = 0;
    // The first cell's middle is skipped where possible: turning back to it would make a pursuer dither.
    for (int index = last > 0 && isOpen(from, pointAt(1)) ? 1 : 0; index <= last; ++index) {
        stopIfCancelled();
        // A line must not leap over a part of the walk that is on other ground, which may be cheaper.
        evenUntil = isSmall() ? last : std::max(evenUntil, index);
        while (evenUntil < last && cost(cells[evenUntil + 1]) == cost(cells[evenUntil]))
            ++evenUntil;
        // Trying every cell takes the square of a line's length.
        index = lastAccepted(index, evenUntil, !isSmall(), [&](int end) {
            return cost(cellAt(from)) == cost(cells[end]) && isEvenWalk(from, pointAt(end));
        });
        from = corners.emplace_back(pointAt(index));
    }
    return corners;
}

template <class Accepts>
bool Grid::allCellsOn(QPointF from, QPointF to, const Accepts& accepts) const {
    const Line line(from, to);
    return contains(line.first()) && contains(line.last()) &&
           line.all(line.first(), line.last(), m_plains, [&](QPoint cell) { return accepts(at(indexOf(cell))); });
}

bool Grid::canSee(QPointF from, QPointF to) const {
    return allCellsOn(from, to, [](const Terrain& terrain) { return !terrain.opaque; });
}

bool Grid::isOpenAcrossCells(QPointF from, QPointF to) const {
    return allCellsOn(from, to, [](const Terrain& terrain) { return terrain.cost > 0; });
}

bool Grid::isEvenWalk(QPointF from, QPointF to) const {
    constexpr double girth = 0.3;
    const float ground = cost(cellAt(from));
    if (ground == 0 || !allCellsOn(from, to, [&](const Terrain& terrain) { return terrain.cost == ground; }))
        return false;
    const QPointF side = perpendicular(unitVector(to - from)) * girth;
    return isOpen(from + side, to + side) && isOpen(from - side, to - side);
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
