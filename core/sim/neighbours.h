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
        for (int y = low.y(), bottom = std::min(high.y() + 1, y + m_rows); y < bottom; ++y)
            forEachRunInRow(y, low.x(), high.x(), visit);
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

    /// Of those that forEachEntryWithin() would visit and that are accepted, the unit closest to `to`; or `none`.
    template <class Filter, class Accepts>
    int nearest(QPointF centre, double radius, QPointF to, const Filter& wantsTeam, const Accepts& accepts) const {
        if (!isSomewhere(centre) || !(radius >= 0))
            return none;
        const Circle circle(centre, radius);
        std::pair best{(distance(centre, to) + radius) * (1 + 1e-9), std::numeric_limits<int>::max()};
        const auto search = [&](Entries run) {
            Circle closer(to, best.first);
            for (std::size_t at = 0; at < run.size(); ++at) {
                if (const Entry& entry = run[at]; !wantsTeam(entry.team)) {
                    at += entry.ofOneTeam - 1;
                } else if (closer.mayHold(entry.position) && circle.holds(entry.position) && accepts(entry)) {
                    best = std::min(best, {distance(entry.position, to), entry.unit});
                    closer = {to, best.first};
                }
            }
        };
        // A wide search goes through a whole row of the map before its circle shrinks, so it first looks close by.
        if (const double close = 4 * m_squareSize, whole = best.first; whole > 4 * close && isSomewhere(to)) {
            best.first = close;
            forEachRunOutwards(to, best.first, search);
            if (best.second != std::numeric_limits<int>::max())
                return best.second;
            best.first = whole;
        }
        // Where buckets repeat, going outwards could look through the same ones again and again.
        if (!circle.holds(to) || (m_lastSquare.y() >= m_rows && radius > m_rows * m_squareSize))
            forEachRunNear(centre, radius, search);
        else
            forEachRunOutwards(to, best.first, search);
        return best.second == std::numeric_limits<int>::max() ? none : best.second;
    }

    /// The same for those that are hostile to `team`.
    int nearestEnemy(const Setup& setup, int team, QPointF centre, double radius, QPointF to) const;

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

    template <class Visit>
    void forEachRunInRow(int row, int first, int last, const Visit& visit) const {
        const int* starts = &m_starts[wrapped(row, m_rows) * m_columns];
        const int left = wrapped(first, m_columns);
        const int right = left + std::min(last - first + 1, m_columns);
        visit(Entries(m_entries.data() + starts[left], m_entries.data() + starts[std::min(right, m_columns)]));
        if (right > m_columns)
            visit(Entries(m_entries.data() + starts[0], m_entries.data() + starts[right - m_columns]));
    }

    /// Row by row from the centre's own, for a radius that shrinks as they are visited.
    template <class Visit>
    void forEachRunOutwards(QPointF centre, const double& radius, const Visit& visit) const {
        const int middle = squareOf(centre).y();
        const auto visitRow = [&](int row) {
            const double slack = m_squareSize * 1e-6;
            const double gap = row == middle  ? 0
                               : row > middle ? row * m_squareSize - centre.y() - slack
                                              : centre.y() - (row + 1) * m_squareSize - slack;
            if (row < 0 || row > m_lastSquare.y() || gap > radius)
                return false;
            const QPointF half(std::sqrt(radius * radius - std::max(gap, 0.0) * gap) + slack, 0);
            forEachRunInRow(row, squareOf(centre - half).x(), squareOf(centre + half).x(), visit);
            return true;
        };
        bool goesUp = visitRow(middle);
        bool goesDown = goesUp;
        for (int step = 1; goesUp || goesDown; ++step) {
            goesUp = goesUp && visitRow(middle - step);
            goesDown = goesDown && visitRow(middle + step);
        }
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
