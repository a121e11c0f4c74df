#include "render/placing/obstacles.h"

#include "base/lists.h"
#include "render/placing/paths.h"

namespace sandtable::render {
namespace {

constexpr double margin = 3;

/// The first and the last leg of a way may begin or end inside a box.
bool isInTheWay(const QRectF& box, QPointF a, QPointF b, bool isFirst, bool isLast) {
    return crosses(box, a, b) && !(isFirst && box.contains(a)) && !(isLast && box.contains(b));
}

/// Dijkstra's search over the corners of some boxes.
struct WayFinder {
    const Terminal& from;
    const Terminal& to;
    double clearance = 0;
    std::vector<QRectF> boxes;

    struct Corner {
        QPointF point;
        double toll = 0;
        double cost = std::numeric_limits<double>::infinity();
        int previous = -1;
        bool isDone = false;
    };

    QList<QPointF> wayBy(const QList<QPointF>& corners) const {
        const QPointF last = to.facing(corners.isEmpty() ? from.facing(to.point) : corners.last());
        return QList{from.facing(corners.value(0, last))} + corners + QList{last};
    }

    bool isFree(QPointF a, QPointF b, bool isFirst, bool isLast) const {
        return std::ranges::none_of(boxes, [&](const QRectF& box) { return isInTheWay(box, a, b, isFirst, isLast); });
    }

    /// Those close to a box serve for narrow gaps, as between the rows of a list.
    std::vector<Corner> corners() const {
        std::vector<Corner> all;
        for (const QRectF& box : boxes)
            for (const auto& [distance, toll] : {std::pair(clearance, 12.0), {clearance - 11, 70.0}, {1.0, 140.0}})
                for (const QPointF point : QPolygonF(grown(box, distance)).first(4))
                    if (std::ranges::none_of(boxes, [&](const QRectF& other) { return other.contains(point); }))
                        all.push_back({point, toll});
        return all;
    }

    QList<QPointF> shortest() const {
        std::vector<Corner> all = corners();
        for (Corner& corner : all)
            if (const QPointF start = from.facing(corner.point); isFree(start, corner.point, true, false))
                corner.cost = distance(start, corner.point) + corner.toll;
        double least = std::numeric_limits<double>::infinity();
        int last = -1;
        for (int next = nearest(all); next >= 0 && all[next].cost < least; next = nearest(all)) {
            Corner& here = all[next];
            here.isDone = true;
            const QPointF end = to.facing(here.point);
            if (here.cost + distance(here.point, end) < least && isFree(here.point, end, false, true)) {
                least = here.cost + distance(here.point, end);
                last = next;
            }
            for (Corner& there : all)
                if (const double cost = here.cost + distance(here.point, there.point) + there.toll;
                    cost < std::min(there.cost, least) && isFree(here.point, there.point, false, false))
                    there = {there.point, there.toll, cost, next};
        }
        QList<QPointF> points;
        for (; last >= 0; last = all[last].previous)
            points.prepend(all[last].point);
        return points;
    }

    static int nearest(const std::vector<Corner>& all) {
        int best = -1;
        for (int index = 0; index < countOf(all); ++index)
            if (!all[index].isDone && (best < 0 || all[index].cost < all[best].cost))
                best = index;
        return best;
    }
};

} // namespace

QPointF Terminal::facing(QPointF other) const {
    return outline ? anchorIn(*outline, other) : point;
}

bool Obstacles::isPassable(StateId state) const {
    if (state == m_arrow.from || state == m_arrow.to)
        return state == m_arrow.level && state != rootState;
    return state != rootState && (m_figure.states[state].isRegion || isInside(m_machine, m_arrow.from, state) ||
                                  isInside(m_machine, m_arrow.to, state));
}

std::vector<QRectF> Obstacles::in(const QRectF& area, Ends ends) const {
    // An arrow across a large diagram could not go round everything in any case.
    constexpr std::size_t mostInLarge = 24;
    std::vector<QRectF> boxes;
    const std::vector<int> positions =
        m_figure.stateIndex.touching(grown(area, margin), m_figure.isLarge() ? mostInLarge : SIZE_MAX);
    if (m_figure.isLarge() && positions.size() >= mostInLarge)
        return boxes;
    for (const int position : positions) {
        const StateId state = m_figure.order[position];
        const StateShape& shape = m_figure.states[state];
        bool isReached = true;
        for (StateId above = m_machine.states[state].parent; above > rootState && isReached;
             above = m_machine.states[above].parent)
            isReached = isPassable(above);
        if (!isReached)
            continue;
        if (shape.isGlyph() || isPassable(state))
            for (const QRectF& text : shape.textRects())
                if (!text.isEmpty())
                    boxes.push_back(grown(text, shape.isGlyph() ? 0 : margin));
        const bool isEnd = state == m_arrow.from || state == m_arrow.to;
        if (!isPassable(state) && (!isEnd || ends != Ends::Without))
            boxes.push_back(grown(shape.box, !isEnd ? margin : ends == Ends::Whole ? 0 : shape.isGlyph() ? -8 : -4));
    }
    return boxes;
}

bool Obstacles::cover(const QRectF& area) const {
    return std::ranges::any_of(in(area, Ends::Without), [&](const QRectF& box) { return box.intersects(area); });
}

bool Obstacles::block(const QPolygonF& path) const {
    return std::ranges::any_of(in(path.boundingRect(), Ends::Cores),
                               [&](const QRectF& box) { return crosses(grown(box, -1.5), path); });
}

QList<QPointF> Obstacles::detour(const Terminal& from, const Terminal& to) const {
    const std::size_t most = m_figure.isLarge() ? 4 : 40;
    // Only what has been run into is taken into account, which is seldom more than a box or two.
    WayFinder finder{from, to, 12.0 + 7 * (m_arrow.sibling % 4)};
    for (QList<QPointF> corners; finder.boxes.size() <= most;) {
        const QList<QPointF> way = finder.wayBy(corners);
        const std::size_t known = finder.boxes.size();
        for (qsizetype leg = 1; leg < way.size(); ++leg)
            for (const QRectF& box : in(QRectF(way[leg - 1], way[leg]).normalized(), Ends::Whole))
                if (isInTheWay(box, way[leg - 1], way[leg], leg == 1, leg + 1 == way.size()) &&
                    std::ranges::count(finder.boxes, box) == 0)
                    finder.boxes.push_back(box);
        if (finder.boxes.size() == known)
            return corners;
        corners = finder.shortest();
    }
    return {};
}

} // namespace sandtable::render
