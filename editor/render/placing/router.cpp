#include "render/placing/router.h"

#include "render/placing/paths.h"

namespace sandtable::render {
namespace {

/// From inside. The top is left out, since the name is there.
QPointF nearestOnBorder(const QRectF& box, QPointF point) {
    point = clampedTo(box, point);
    const std::array options{QPointF(box.left(), point.y()), QPointF(box.right(), point.y()),
                             QPointF(point.x(), box.bottom())};
    return std::ranges::min(options, {}, [&](QPointF option) { return distance(option, point); });
}

class Router {
public:
    Router(ArrowShape& arrow, const ArrowEnds& ends, const Obstacles* obstacles)
        : m_arrow(arrow), m_from(ends.from), m_to(ends.to), m_around(ends.around), m_inner(m_from ? *m_from : *m_to),
          m_obstacles(obstacles) {}

    void run(const Route& route) {
        const bool hasTwoEnds = m_from && m_to && distance(m_from->box.center(), m_to->box.center()) > 1;
        m_arrow.frame = {m_inner.box.center(), hasTwoEnds ? m_to->box.center() - m_from->box.center() : Frame().axis};
        m_arrow.bends.clear();
        for (const QPointF bend : route.bends)
            m_arrow.bends << m_arrow.frame.toFigure(bend);
        QList<QPointF> points = usable(m_arrow.bends);
        if (m_arrow.from == m_arrow.to)
            points = usable(loop(points));
        else if (points.isEmpty())
            points = usable(joinsOwnList()     ? roundToName()
                            : !m_from || !m_to ? entrance()
                            : endsTouch()      ? bypass()
                                               : fan());
        if (m_arrow.from == m_arrow.to && points.size() < 2)
            points = loop({});
        points = completed(points);
        m_arrow.path = trimmed(curveThrough(points));
        if (points.size() > 2 && m_obstacles && m_obstacles->block(m_arrow.path))
            m_arrow.path = trimmed(roundedThrough(points));
    }

private:
    /// A state may have grown over a bend, or been moved onto it.
    QList<QPointF> usable(QList<QPointF> points) const {
        points.removeIf([&](QPointF point) {
            return (m_from && grown(m_from->box, 1).contains(point)) || (m_to && grown(m_to->box, 1).contains(point)) ||
                   (m_obstacles && m_obstacles->cover(grown({point, point}, 0.5)));
        });
        return points;
    }

    QPolygonF trimmed(QPolygonF path) const {
        for (const std::optional<Outline>* end : {&m_from, &m_to}) {
            if (*end)
                startOnOutline(path, **end);
            std::ranges::reverse(path);
        }
        return path;
    }

    QList<QPointF> loop(const QList<QPointF>& bends) const {
        if (bends.size() > 1)
            return bends;
        const QPointF tip = bends.isEmpty() ? freeTip() : bends.first();
        const QPointF out = unitVector(tip - anchorIn(m_inner, tip));
        const QPointF side = perpendicular(out) * 11;
        return {tip - side - out * 8, tip, tip + side - out * 8};
    }

    /// A state's loops take its sides in turn, and then stand next to each other. They keep off the middle of the long
    /// sides, where other arrows arrive.
    QPointF freeTip() const {
        // Later loops are too many to be told apart, and each would look at the places of all before it.
        constexpr int mostCaredFor = 32;
        const bool isRow = m_inner.listInset > 0;
        const int sides = isRow ? 2 : 4;
        const QPointF usual = tipsInRound(m_arrow.sibling / sides).at(m_arrow.sibling % sides);
        if (m_arrow.sibling >= mostCaredFor)
            return usual;
        QList<QPointF> free;
        for (int round = 0; round <= m_arrow.sibling; ++round)
            std::ranges::copy_if(tipsInRound(round), std::back_inserter(free), [&](QPointF tip) {
                const QPointF foot = between(tip, clampedTo(m_inner.box, tip), 0.2);
                return !m_obstacles || !m_obstacles->cover(grown({foot, foot}, isRow ? 8 : 13));
            });
        return free.value(m_arrow.sibling, usual);
    }

    /// One for each side that can have loops.
    QList<QPointF> tipsInRound(int round) const {
        constexpr double rise = 24;
        const QRectF& box = m_inner.box;
        const int perSide = std::max(1, static_cast<int>((box.width() - 30) / 32));
        const double x =
            m_inner.form == Outline::Form::Box ? box.right() - 30 - 32 * (round % perSide) : box.center().x();
        const int layer = round / perSide;
        const double up = rise + 12 * layer;
        const double aside = m_inner.listInset + rise + 12 * round;
        const double y = std::min(box.center().y(), box.top() + 2 * rowHeight);
        const QList<QPointF> beside{{box.right() + aside, y}, {box.left() - aside, y}};
        return m_inner.listInset > 0 ? beside : QList<QPointF>{{x, box.top() - up}, {x, box.bottom() + up}} + beside;
    }

    /// As the regions of a parallel state do, which leaves no room for an arrow between them.
    bool endsTouch() const {
        constexpr double gap = 10;
        return m_from->box.adjusted(-gap, -gap, gap, gap).intersects(m_to->box);
    }

    /// Round the right of two states that are stacked, or over two that stand side by side.
    QList<QPointF> bypass() const {
        const QPointF a = anchorIn(*m_from, m_to->box.center());
        const QPointF b = anchorIn(*m_to, a);
        const QRectF both = m_from->box | m_to->box;
        const QRectF shared = m_from->box.adjusted(-10, -10, 10, 10) & m_to->box;
        if (shared.width() >= shared.height()) {
            const double x = both.right() + std::max(m_from->listInset, m_to->listInset) + 18 + 14 * m_arrow.sibling;
            return {{x, a.y()}, {x, b.y()}};
        }
        const double y = both.top() - 18 - m_arrow.sibling * (m_arrow.label.height() + 14);
        return {{a.x(), y}, {b.x(), y}};
    }

    /// Arrows between the same two states bow out, far enough apart for their labels.
    QList<QPointF> fan() const {
        if (m_arrow.siblings == 1)
            return {};
        const QPointF a = anchorIn(*m_from, m_to->box.center());
        const QPointF b = anchorIn(*m_to, a);
        const QPointF side = perpendicular(unitVector(b - a)) * (m_arrow.from < m_arrow.to ? -1 : 1);
        const double spacing = m_arrow.siblings == 2 ? 30 : 2 * reachOf(m_arrow.label, side) + 24;
        return {(a + b) / 2 + side * spacing * (m_arrow.sibling - (m_arrow.siblings - 1) / 2.0)};
    }

    bool joinsOwnList() const {
        return (!m_from || !m_to) && m_around && m_inner.listInset > 0 &&
               m_inner.box.left() - m_around->left() < m_inner.listInset + 1;
    }

    /// Between a row and the name of its list, by the left.
    QList<QPointF> roundToName() const {
        const double x = m_inner.box.left() - m_inner.listInset - 28 - 14 * m_arrow.sibling;
        const double row = m_inner.box.top() + rowHeight / 2;
        const double name = m_around->top() + rowHeight / 2 + 4;
        QList<QPointF> points{{x + 12, row - 2}, {x, row - 14}, {x, name + 14}, {x + 12, name + 2}};
        if (!m_from)
            std::ranges::reverse(points);
        return points;
    }

    QList<QPointF> entrance() const {
        const double y =
            m_inner.box.center().y() + (m_arrow.sibling - (m_arrow.siblings - 1) / 2.0) * (m_arrow.label.height() + 14);
        const QRectF& box = m_inner.box;
        const double reach = m_arrow.label.width() + 30;
        // A region has its parent's sides, so their arrow has no length unless it can go out on one of them.
        const bool isFlush = m_around && box.left() - m_around->left() < 1;
        const QPointF left(box.left() - reach, y);
        return isFlush ? usable({left, {box.right() + reach, y}, {box.center().x(), box.bottom() + 30}}).mid(0, 1)
                       : QList{left};
    }

    /// So as not to cross the other steps.
    void leaveSideways(QList<QPointF>& points) const {
        const double clearance = m_from->listInset + 22;
        const QRectF beside = m_from->box.adjusted(-clearance, 0, clearance, 0);
        const QPointF next = points.value(0, m_to->box.center());
        const QPointF way(next.x() < beside.center().x() ? beside.left() : beside.right(), anchorIn(*m_from, next).y());
        points = usable({way}) + points;
    }

    Terminal terminalFor(const std::optional<Outline>& end, QPointF toward) const {
        return end ? Terminal{end->box.center(), &*end}
                   : Terminal{m_around ? nearestOnBorder(*m_around, toward) : toward};
    }

    /// With its ends, and the corners by which it avoids the obstacles.
    QList<QPointF> completed(QList<QPointF> points) const {
        if (m_from && m_to && m_from->isStep && m_arrow.from != m_arrow.to && !endsTouch())
            leaveSideways(points);
        const QPointF beside = m_inner.box.center() - QPointF(m_inner.box.width() / 2 + 20, 0);
        const Terminal start = terminalFor(m_from, points.value(0, beside));
        const Terminal end = terminalFor(m_to, points.value(points.size() - 1, beside));
        QList<QPointF> way;
        for (qsizetype leg = 0; leg <= points.size(); ++leg) {
            if (m_obstacles)
                way += m_obstacles->detour(leg == 0 ? start : Terminal{points[leg - 1]},
                                           leg == points.size() ? end : Terminal{points[leg]});
            way += points.mid(leg, 1);
        }
        const QPointF last = end.facing(way.isEmpty() ? start.facing(end.point) : way.last());
        return QList{start.facing(way.value(0, last))} + way + QList{last};
    }

    ArrowShape& m_arrow;
    const std::optional<Outline>& m_from;
    const std::optional<Outline>& m_to;
    const std::optional<QRectF>& m_around;
    const Outline& m_inner;
    const Obstacles* m_obstacles;
};

} // namespace

void findPath(ArrowShape& arrow, const Route& route, const ArrowEnds& ends, const Obstacles* obstacles) {
    Router(arrow, ends, obstacles).run(route);
}

} // namespace sandtable::render
