#pragma once

#include "base/geometry.h"
#include "sim/world.h"

namespace sandtable::sim {

/// Finds the living units around a point, from buckets that are filled once a tick.
class Neighbours {
public:
    /// A unit as it was when the buckets were filled.
    struct Entry {
        QPointF position;
        int unit = none;
        int team = 0;
        bool canMove = false;
    };

    void rebuild(const Setup& setup, const World& world);

    /// In an order that depends on the world alone.
    template <class Visit>
    void forEachWithin(const World& world, QPointF centre, double radius, const Visit& visit) const {
        forEachInBuckets(centre, radius, [&](const Entry& entry) {
            if (distance(world.units[entry.unit].position, centre) <= radius)
                visit(entry.unit);
        });
    }

    /// The same, for as long as nothing has moved. It reads no unit, measures only to the entries that are wanted,
    /// and only takes a root near the circle's edge.
    template <class Filter, class Visit>
    void forEachEntryWithin(QPointF centre, double radius, const Filter& isWanted, const Visit& visit) const {
        const double inner = radius * radius * (1 - 1e-9);
        const double outer = radius * radius * (1 + 1e-9);
        forEachInBuckets(centre, radius, [&](const Entry& entry) {
            if (!isWanted(entry))
                return;
            const double squared = QPointF::dotProduct(centre - entry.position, centre - entry.position);
            if (squared <= outer && (squared < inner || std::sqrt(squared) <= radius))
                visit(entry);
        });
    }

    /// Of the units within `radius` of `centre` that are hostile to `team`, the one closest to `to`; or `none`.
    int nearestEnemy(const Setup& setup, const World& world, int team, QPointF centre, double radius, QPointF to) const;

private:
    QPoint bucketOf(QPointF position) const {
        const QPoint bucket = nav::cellAt(position / m_bucketSize);
        return {std::clamp(bucket.x(), 0, m_columns - 1), std::clamp(bucket.y(), 0, m_rows - 1)};
    }

    template <class Visit>
    void forEachInBuckets(QPointF centre, double radius, const Visit& visit) const {
        if (!isSomewhere(centre) || !(radius >= 0))
            return;
        const QPoint low = bucketOf(centre - QPointF(radius, radius));
        const QPoint high = bucketOf(centre + QPointF(radius, radius));
        for (int y = low.y(); y <= high.y(); ++y)
            for (int at = m_starts[y * m_columns + low.x()], end = m_starts[y * m_columns + high.x() + 1]; at < end;
                 ++at)
                visit(m_entries[at]);
    }

    double m_bucketSize = 1;
    int m_columns = 1;
    int m_rows = 1;
    std::vector<int> m_starts;
    std::vector<Entry> m_entries;
    std::vector<std::pair<int, Entry>> m_unsorted; ///< With their buckets.
};

} // namespace sandtable::sim
