#include "sim/neighbours.h"

#include "base/lists.h"

#include <numeric>

namespace sandtable::sim {

void Neighbours::rebuild(const Stage& stage, const World& world) {
    // About a bucket per unit, so that a vast and empty map costs nothing.
    const double area = static_cast<double>(stage.grid.width()) * stage.grid.height();
    const double side = std::max(2.0, std::sqrt(area / (countOf(world.units) + 1)));
    m_bucketSize = side * stage.cell();
    m_columns = static_cast<int>(stage.grid.width() / side) + 1;
    m_rows = static_cast<int>(stage.grid.height() / side) + 1;
    const auto indexOf = [this](const Unit& unit) {
        const QPoint bucket = bucketOf(unit.position);
        return bucket.y() * m_columns + bucket.x();
    };
    m_starts.assign(static_cast<std::size_t>(m_columns) * m_rows + 1, 0);
    for (const Unit& unit : world.units)
        if (unit.isAlive())
            ++m_starts[indexOf(unit)];
    std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
    m_units.resize(m_starts.back());
    for (int unit = countOf(world.units) - 1; unit >= 0; --unit)
        if (world.units[unit].isAlive())
            m_units[--m_starts[indexOf(world.units[unit])]] = unit;
}

int Neighbours::nearestEnemy(const Stage& stage, const World& world, int team, QPointF centre, double radius,
                             QPointF to) const {
    std::pair best{std::numeric_limits<double>::infinity(), none};
    forEachWithin(world, centre, radius, [&](int unit) {
        if (stage.isHostile(team, world.units[unit].team))
            best = std::min(best, {distance(world.units[unit].position, to), unit});
    });
    return best.second;
}

QPoint Neighbours::bucketOf(QPointF position) const {
    const QPoint bucket = nav::cellAt(position / m_bucketSize);
    return {std::clamp(bucket.x(), 0, m_columns - 1), std::clamp(bucket.y(), 0, m_rows - 1)};
}

} // namespace sandtable::sim
