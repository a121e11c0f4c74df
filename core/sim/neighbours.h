#pragma once

#include "base/geometry.h"
#include "sim/world.h"

namespace sandtable::sim {

/// Finds the living units around a point, from square buckets that are filled once a tick.
class Neighbours {
public:
    /// A unit as it was when the buckets were filled.
    struct Entry {
        QPointF position;
        int unit = none;
        int team = 0;
        int ofOneTeam = 1; ///< How many entries in a row, from this one on, are of its team.
        bool canMove = false;
    };
    using Entries = std::span<const Entry>;

    /// With more units than this in one, the buckets are made as small as they get.
    static constexpr int crowdedBucket = 64;

    void rebuild(const Setup& setup, const World& world);

    /// Those that are near each other are mostly near here too.
    Entries entries() const { return m_entries; }

    /// Visits runs of entries that hold all within the circle, and others. The order depends on the world alone.
    template <class Visit>
    void forEachRunNear(QPointF centre, double radius, const Visit& visit) const {
        if (!isSomewhere(centre) || !(radius >= 0))
            return;
        const QPoint low = squareOf(centre - QPointF(radius, radius));
        const QPoint high = squareOf(centre + QPointF(radius, radius));
        const int left = wrapped(low.x(), m_columns);
        const int right = left + std::min(high.x() - low.x() + 1, m_columns);
        for (int y = low.y(), bottom = std::min(high.y() + 1, y + m_rows); y < bottom; ++y) {
            const int* starts = &m_starts[wrapped(y, m_rows) * m_columns];
            visit(Entries(m_entries.data() + starts[left], m_entries.data() + starts[std::min(right, m_columns)]));
            if (right > m_columns)
                visit(Entries(m_entries.data() + starts[0], m_entries.data() + starts[right - m_columns]));
        }
    }

    template <class Visit>
    void forEachWithin(const World& world, QPointF centre, double radius, const Visit& visit) const {
        forEachRunNear(centre, radius, [&](Entries run) {
            for (const Entry& entry : run)
                if (distance(world.units[entry.unit].position, centre) <= radius)
                    visit(entry.unit);
        });
    }

    /// The same for the teams that are wanted, for as long as nothing has moved. It reads no unit.
    template <class Filter, class Visit>
    void forEachEntryWithin(QPointF centre, double radius, const Filter& wantsTeam, const Visit& visit) const {
        const Circle circle(centre, radius);
        forEachRunNear(centre, radius, [&](Entries run) {
            // Most of a crowd's neighbours are of its own team.
            if (!run.empty() && !wantsTeam(run[0].team))
                run = run.subspan(std::min<std::size_t>(run.size(), run[0].ofOneTeam));
            // Which of them count cannot be predicted, so they are sorted out without a branch.
            std::array<const Entry*, 64> found;
            while (!run.empty()) {
                const std::size_t taken = std::min(run.size(), found.size());
                std::size_t count = 0;
                for (const Entry& entry : run.first(taken)) {
                    found[count] = &entry;
                    count += int{circle.mayHold(entry.position)} & int{wantsTeam(entry.team)};
                }
                for (const Entry* entry : std::span(found).first(count))
                    if (circle.holds(entry->position))
                        visit(*entry);
                run = run.subspan(taken);
            }
        });
    }

    /// Of the units within `radius` of `centre` that are hostile to `team`, the one closest to `to`; or `none`.
    int nearestEnemy(const Setup& setup, const World& world, int team, QPointF centre, double radius, QPointF to) const;

    /// Agrees with distance(), but takes a root only near its edge.
    class Circle {
    public:
        Circle(QPointF centre, double radius)
            : m_centre(centre), m_radius(radius), m_inner(radius * radius * (1 - 1e-9)),
              m_outer(radius * radius * (1 + 1e-9)) {}

        bool mayHold(QPointF point) const { return squared(point) <= m_outer; }
        bool holds(QPointF point) const { return squared(point) < m_inner || distance(m_centre, point) <= m_radius; }

    private:
        double squared(QPointF point) const { return QPointF::dotProduct(m_centre - point, m_centre - point); }

        QPointF m_centre;
        double m_radius;
        double m_inner;
        double m_outer;
    };

private:
    /// There may be more squares on the map than buckets, which then repeat like tiles.
    static int wrapped(int square, int buckets) { return square < buckets ? square : square % buckets; }
    QPoint squareOf(QPointF position) const {
        const auto bounded = [](double square, double last) {
            return static_cast<int>(square > 0 ? std::min(square, last) : 0);
        };
        return {bounded(position.x() / m_squareSize, m_lastSquare.x()),
                bounded(position.y() / m_squareSize, m_lastSquare.y())};
    }
    /// Gives the most units in one bucket.
    int countUnits(const Setup& setup, const World& world, double side);

    double m_squareSize = 1;
    QPointF m_lastSquare;
    int m_columns = 1;
    int m_rows = 1;
    std::vector<int> m_starts;
    std::vector<Entry> m_entries;
    std::vector<std::pair<int, Entry>> m_unsorted; ///< By unit, after its bucket or `none`.
};

} // namespace sandtable::sim
