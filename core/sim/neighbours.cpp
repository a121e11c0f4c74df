#include "sim/neighbours.h"

#include "base/cancelling.h"
#include "base/lists.h"
#include "base/parallel.h"

#include <numeric>
#include <ranges>

namespace sandtable::sim {

void Neighbours::rebuild(const Setup& setup, const World& world) {
    constexpr double leastSide = 2;
    // A few buckets for each unit: units crowd together, but a vast and empty map must cost nothing.
    const double area = static_cast<double>(setup.grid.width()) * setup.grid.height();
    const double side = std::max(leastSide, std::sqrt(area / (4 * countOf(world.units) + 1)));
    m_columns = static_cast<int>(setup.grid.width() / side) + 1;
    m_rows = static_cast<int>(setup.grid.height() / side) + 1;
    if (countUnits(setup, world, side) > crowdedBucket && side > leastSide)
        countUnits(setup, world, leastSide);
    std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
    m_entries.resize(m_starts.back());
    for (const auto& [bucket, entry] : std::views::reverse(m_unsorted))
        if (bucket != none)
            m_entries[--m_starts[bucket]] = entry;
    for (int index = countOf(m_entries) - 2; index >= 0; --index)
        m_entries[index].ofOneTeam +=
            m_entries[index + 1].ofOneTeam * int{m_entries[index].team == m_entries[index + 1].team};
}

int Neighbours::countUnits(const Setup& setup, const World& world, double side) {
    m_squareSize = side * setup.cell();
    m_lastSquare = {std::floor(setup.grid.width() / side), std::floor(setup.grid.height() / side)};
    m_unsorted.resize(world.units.size());
    inParallelBatches(countOf(world.units), [&](int index) {
        const Unit& unit = world.units[index];
        const QPoint square = squareOf(unit.position);
        m_unsorted[index] = {unit.isAlive() ? wrapped(square.y(), m_rows) * m_columns + wrapped(square.x(), m_columns)
                                            : none,
                             {.position = unit.position, .unit = index, .team = unit.team, .canMove = unit.speed != 0}};
    });
    m_starts.assign(static_cast<std::size_t>(m_columns) * m_rows + 1, 0);
    int most = 0;
    for (const auto& [bucket, entry] : m_unsorted)
        if (bucket != none)
            most = std::max(most, ++m_starts[bucket]);
    return most;
}

int Neighbours::nearestEnemy(const Setup& setup, int team, QPointF centre, double radius, QPointF to) const {
    stopIfCancelled();
    return nearest(
        centre, radius, to, [&](int other) { return setup.isHostile(team, other); },
        [](const Entry& /*entry*/) { return true; });
}

} // namespace sandtable::sim
