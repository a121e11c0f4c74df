#include "sim/neighbours.h"

#include "base/cancelling.h"
#include "base/lists.h"

#include <numeric>

namespace sandtable::sim {

void Neighbours::rebuild(const Setup& setup, const World& world) {
    // A few buckets for each unit: units crowd together, but a vast and empty map must cost nothing.
    const double area = static_cast<double>(setup.grid.width()) * setup.grid.height();
    const double side = std::max(2.0, std::sqrt(area / (4 * countOf(world.units) + 1)));
    m_bucketSize = side * setup.cell();
    m_columns = static_cast<int>(setup.grid.width() / side) + 1;
    m_rows = static_cast<int>(setup.grid.height() / side) + 1;
    m_starts.assign(static_cast<std::size_t>(m_columns) * m_rows + 1, 0);
    m_unsorted.clear();
    for (int index = countOf(world.units) - 1; index >= 0; --index) {
        if (const Unit& unit = world.units[index]; unit.isAlive()) {
            const QPoint bucket = bucketOf(unit.position);
            m_unsorted.emplace_back(bucket.y() * m_columns + bucket.x(),
                                    Entry{unit.position, index, unit.team, unit.speed != 0});
            ++m_starts[m_unsorted.back().first];
        }
    }
    std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
    m_entries.resize(m_unsorted.size());
    for (const auto& [bucket, entry] : m_unsorted)
        m_entries[--m_starts[bucket]] = entry;
}

int Neighbours::nearestEnemy(const Setup& setup, const World& world, int team, QPointF centre, double radius,
                             QPointF to) const {
    stopIfCancelled();
    std::pair best{std::numeric_limits<double>::infinity(), none};
    forEachWithin(world, centre, radius, [&](int unit) {
        if (setup.isHostile(team, world.units[unit].team))
            best = std::min(best, {distance(world.units[unit].position, to), unit});
    });
    return best.second;
}

} // namespace sandtable::sim
