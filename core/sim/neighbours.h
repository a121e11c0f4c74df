#pragma once

#include "base/geometry.h"
#include "sim/world.h"

namespace sandtable::sim {

/// Finds the living units around a point, from buckets that are filled once a tick.
class Neighbours {
public:
    void rebuild(const Stage& stage, const World& world);

    /// In an order that depends on the world alone.
    template <class Visit>
    void forEachWithin(const World& world, QPointF centre, double radius, const Visit& visit) const {
        if (!isSomewhere(centre) || !(radius >= 0))
            return;
        const QPoint low = bucketOf(centre - QPointF(radius, radius));
        const QPoint high = bucketOf(centre + QPointF(radius, radius));
        for (int y = low.y(); y <= high.y(); ++y)
            for (int at = m_starts[y * m_columns + low.x()]; at < m_starts[y * m_columns + high.x() + 1]; ++at)
                if (distance(world.units[m_units[at]].position, centre) <= radius)
                    visit(m_units[at]);
    }

    /// Of the units within `radius` of `centre` that are hostile to `team`, the one closest to `to`; or `none`.
    int nearestEnemy(const Stage& stage, const World& world, int team, QPointF centre, double radius, QPointF to) const;

private:
    QPoint bucketOf(QPointF position) const;

    double m_bucketSize = 1;
    int m_columns = 1;
    int m_rows = 1;
    std::vector<int> m_starts;
    std::vector<int> m_units;
};

} // namespace sandtable::sim
