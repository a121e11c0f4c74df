#include "render/arrows.h"

#include "base/geometry.h"
#include "base/lists.h"

#include <QHash>
#include <QLineF>

namespace sandtable::render {
namespace {

QPointF clampedTo(const QRectF& box, QPointF point) {
    return {std::clamp(point.x(), box.left(), box.right()), std::clamp(point.y(), box.top(), box.bottom())};
}

/// A point well inside a state, from which a line to `toward` leaves it squarely.
QPointF anchorIn(const Outline& outline, QPointF toward) {
    if (outline.form != Outline::Form::Box)
        return outline.box.center();
    const double x = std::min(outline.box.width() / 2, 30.0);
    const double y = std::min(outline.box.height() / 2, 13.0);
    return clampedTo(outline.box.adjusted(x, y, -x, -y), toward);
}

/// From inside. The top is left out, since the name is there.
QPointF nearestOnBorder(const QRectF& box, QPointF point) {
    point = clampedTo(box, point);
    const std::array options{QPointF(box.left(), point.y()), QPointF(box.right(), point.y()),
                             QPointF(point.x(), box.bottom())};
    return std::ranges::min(options, {}, [&](QPointF option) { return distance(option, point); });
}

/// A smooth curve through the points. Tangents shrink with the shorter neighbour, so it never overshoots.
QPolygonF curveThrough(const QList<QPointF>& points) {
    constexpr int steps = 12;
    if (points.size() < 3)
        return points;
    const auto heading = [&](qsizetype at) {
        const QPointF in = unitVector(points[at] - points[std::max<qsizetype>(at - 1, 0)]);
        return unitVector(in + unitVector(points[std::min(at + 1, points.size() - 1)] - points[at]));
    };
    QPolygonF curve{points.first()};
    for (qsizetype at = 0; at + 1 < points.size(); ++at) {
        const QPointF a = points[at];
        const QPointF d = points[at + 1];
        const double reach = std::min(distance(a, d) / 3, 60.0);
        const QPointF b = a + heading(at) * reach;
        const QPointF c = d - heading(at + 1) * reach;
        for (int step = 1; step <= steps; ++step) {
            const double t = static_cast<double>(step) / steps;
            const double s = 1 - t;
            curve << a * (s * s * s) + b * (3 * s * s * t) + c * (3 * s * t * t) + d * (t * t * t);
        }
    }
    return curve;
}

/// Cuts off the start of a path up to where it first leaves the outline.
void startOnOutline(QPolygonF& path, const Outline& outline) {
    const auto outside = std::ranges::find_if(path, [&](QPointF point) { return !outline.contains(point); });
    if (outside == path.begin() || outside == path.end())
        return;
    QPointF in = *(outside - 1);
    QPointF out = *outside;
    while (distance(in, out) > 0.1)
        (outline.contains((in + out) / 2) ? in : out) = (in + out) / 2;
    path.remove(0, outside - path.begin() - 1);
    path.first() = out;
}

bool crosses(const QRectF& box, QPointF a, QPointF b) {
    if (!box.intersects(QRectF(a, b).normalized().adjusted(-1, -1, 1, 1)))
        return false;
    const QLineF line(a, b);
    return line.intersects({box.topLeft(), box.bottomRight()}) == QLineF::BoundedIntersection ||
           line.intersects({box.topRight(), box.bottomLeft()}) == QLineF::BoundedIntersection;
}

/// The corners by which to get from `a` to `b` round the obstacles, as far as a few turns can.
QList<QPointF> detour(QPointF a, QPointF b, const std::vector<QRectF>& obstacles, int turns = 3) {
    const auto blocking = std::ranges::find_if(
        obstacles, [&](const QRectF& box) { return !box.contains(a) && !box.contains(b) && crosses(box, a, b); });
    if (turns == 0 || blocking == obstacles.end())
        return {};
    const QPolygonF corners = blocking->adjusted(-14, -14, 14, 14);
    QList<QPointF> best;
    double shortest = std::numeric_limits<double>::infinity();
    for (int first = 0; first < 4; ++first) {
        for (const int last : {first, (first + 1) % 4, (first + 3) % 4}) {
            const double length =
                distance(a, corners[first]) + distance(corners[first], corners[last]) + distance(corners[last], b);
            if (length < shortest && !crosses(*blocking, a, corners[first]) && !crosses(*blocking, corners[last], b)) {
                shortest = length;
                best = first == last ? QList{corners[first]} : QList{corners[first], corners[last]};
            }
        }
    }
    return best.isEmpty()
               ? best
               : detour(a, best.first(), obstacles, turns - 1) + best + detour(best.last(), b, obstacles, turns - 1);
}

/// Half of a label's extent in a direction.
double reachOf(const QRectF& label, QPointF direction) {
    return (std::abs(direction.x()) * label.width() + std::abs(direction.y()) * label.height()) / 2;
}

/// Works out the path of one arrow. An absent outline is that of the state around the other end.
class Router {
public:
    Router(ArrowShape& arrow, const Route& route, const std::optional<Outline>& from, const std::optional<Outline>& to)
        : m_arrow(arrow), m_route(route), m_from(from), m_to(to), m_inner(from ? *from : *to) {}

    void run(const std::optional<QRectF>& around = {}, const std::vector<QRectF>& obstacles = {}) {
        const bool hasTwoEnds = m_from && m_to && distance(m_from->box.center(), m_to->box.center()) > 1;
        m_arrow.frame = {m_inner.box.center(), hasTwoEnds ? m_to->box.center() - m_from->box.center() : Frame().axis};
        m_arrow.bends.clear();
        for (const QPointF bend : m_route.bends)
            m_arrow.bends << m_arrow.frame.toFigure(bend);
        QList<QPointF> points = m_arrow.bends;
        points.removeIf(
            [&](QPointF bend) { return (m_from && m_from->contains(bend)) || (m_to && m_to->contains(bend)); });
        if (m_arrow.from == m_arrow.to)
            points = loop(points);
        else if (points.isEmpty() && leadsToOwnList(around))
            points = backToTop(*around);
        else if (points.isEmpty())
            points = !m_from || !m_to ? entrance() : endsTouch() ? bypass() : fan();
        addEnds(points, around, obstacles);

        m_arrow.path = curveThrough(points);
        for (const std::optional<Outline>& end : {m_from, m_to}) {
            if (end)
                startOnOutline(m_arrow.path, *end);
            std::ranges::reverse(m_arrow.path);
        }
        placeLabel();
    }

private:
    QList<QPointF> loop(const QList<QPointF>& bends) const {
        if (bends.size() > 1)
            return bends;
        const double rise = 30 + m_arrow.sibling * (m_arrow.label.height() + 12);
        const QPointF tip = bends.value(0, {m_inner.box.center().x(), m_inner.box.top() - rise});
        const QPointF out = unitVector(tip - anchorIn(m_inner, tip));
        const QPointF side = perpendicular(out) * (15 + 5 * m_arrow.sibling);
        return {tip - side - out * 10, tip, tip + side - out * 10};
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
            const double x = both.right() + 18 + m_arrow.sibling * (m_arrow.label.width() + 14);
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

    bool leadsToOwnList(const std::optional<QRectF>& around) const {
        return !m_to && around && m_from->isStep && m_from->box.left() - around->left() < m_from->listInset + 1;
    }

    /// From a step, up the left of its sequence to the name, where it starts again.
    QList<QPointF> backToTop(const QRectF& sequence) const {
        const double x = m_from->box.left() - m_from->listInset - 28 - 14 * m_arrow.sibling;
        const double from = m_from->box.top() + rowHeight / 2;
        const double to = sequence.top() + rowHeight / 2 + 4;
        return {{x + 12, from - 2}, {x, from - 14}, {x, to + 14}, {x + 12, to + 2}};
    }

    QList<QPointF> entrance() const {
        const double y =
            m_inner.box.center().y() + (m_arrow.sibling - (m_arrow.siblings - 1) / 2.0) * (m_arrow.label.height() + 14);
        return {{m_inner.box.left() - m_arrow.label.width() - 30, y}};
    }

    void leaveSideways(QList<QPointF>& points, const std::vector<QRectF>& obstacles) const {
        const double clearance = m_from->listInset + 22;
        const QRectF beside = m_from->box.adjusted(-clearance, 0, clearance, 0);
        const QPointF next = points.value(0, m_to->box.center());
        const QPointF way(next.x() < beside.center().x() ? beside.left() : beside.right(), anchorIn(*m_from, next).y());
        if (!m_to->contains(way))
            points = QList{way} + (points.isEmpty() ? points : detour(way, next, obstacles) + points);
    }

    void addEnds(QList<QPointF>& points, const std::optional<QRectF>& around,
                 const std::vector<QRectF>& obstacles) const {
        const auto endAt = [&](const std::optional<Outline>& end, QPointF toward) {
            return end ? anchorIn(*end, toward) : around ? nearestOnBorder(*around, toward) : toward;
        };
        if (m_from && m_to && m_from->isStep && m_arrow.from != m_arrow.to && !endsTouch())
            leaveSideways(points, obstacles);
        if (points.isEmpty()) {
            const QPointF last = anchorIn(*m_to, anchorIn(*m_from, m_to->box.center()));
            points = detour(anchorIn(*m_from, last), last, obstacles);
            if (points.isEmpty()) {
                points = {anchorIn(*m_from, last), last};
                return;
            }
        }
        points = detour(endAt(m_from, points.first()), points.first(), obstacles) + points;
        points += detour(points.last(), endAt(m_to, points.last()), obstacles);
        points.prepend(endAt(m_from, points.first()));
        points.append(endAt(m_to, points.last()));
    }

    /// Beside the middle of the path: on the outside of its bow, or else above it.
    void placeLabel() const {
        if (m_route.label) {
            m_arrow.label.moveCenter(m_arrow.frame.toFigure(*m_route.label));
            return;
        }
        const QPolygonF& path = m_arrow.path;
        double rest = 0;
        for (qsizetype at = 1; at < path.size(); ++at)
            rest += distance(path[at - 1], path[at]) / 2;
        qsizetype at = 1;
        for (; at + 1 < path.size() && rest > distance(path[at - 1], path[at]); ++at)
            rest -= distance(path[at - 1], path[at]);
        const QPointF along = unitVector(path[at] - path[at - 1]);
        const QPointF middle = path[at - 1] + along * rest;
        QPointF side = perpendicular(along);
        const double bow = QPointF::dotProduct(side, middle - (path.first() + path.last()) / 2);
        const double off = m_from && m_to && m_arrow.siblings > 1 && m_arrow.from != m_arrow.to
                               ? QPointF::dotProduct(side, middle - m_arrow.frame.toFigure({50, 0}))
                               : bow;
        if (std::abs(off) > 2 ? off < 0 : side.y() - side.x() / 4 > 0)
            side = -side;
        m_arrow.label.moveCenter(middle + side * (reachOf(m_arrow.label, side) + 3));
    }

    ArrowShape& m_arrow;
    const Route& m_route;
    std::optional<Outline> m_from;
    std::optional<Outline> m_to;
    Outline m_inner;
};

StateId shownFor(const Machine& machine, const Figure& figure, StateId state) {
    while (state != rootState && !figure.states[state].isShown)
        state = machine.states[state].parent;
    return state;
}

StateId levelOf(const Machine& machine, StateId from, StateId to) {
    if (isInside(machine, from, to))
        return to;
    StateId level = from;
    while (!isInside(machine, to, level))
        level = machine.states[level].parent;
    return level;
}

/// The states that an arrow could run into: the siblings of its ends and of what is around them.
std::vector<QRectF> obstaclesFor(const Figure& figure, const Machine& machine, const ArrowShape& arrow) {
    constexpr qsizetype mostSiblings = 80;
    std::vector<QRectF> obstacles;
    const auto holdsAnEnd = [&](StateId state) {
        return state == arrow.from || state == arrow.to || isInside(machine, arrow.from, state) ||
               isInside(machine, arrow.to, state);
    };
    if (figure.states[arrow.from].isStep) {
        StateId list = arrow.from;
        while (figure.states[list].isStacked)
            list = machine.states[list].parent;
        obstacles.push_back(figure.states[list].box.adjusted(-4, -4, 4, 4));
    }
    for (const StateId end : {arrow.from, arrow.to}) {
        for (StateId state = end; state != arrow.level; state = machine.states[state].parent) {
            const QList<StateId>& siblings = machine.states[machine.states[state].parent].children;
            for (const StateId sibling : siblings.size() > mostSiblings ? QList<StateId>() : siblings)
                if (!figure.states[sibling].isStacked && !holdsAnEnd(sibling))
                    obstacles.push_back(figure.states[sibling].box.adjusted(-4, -4, 4, 4));
        }
    }
    return obstacles;
}

} // namespace

std::vector<ArrowShape> arrowsOf(const Machine& machine, const Figure& figure) {
    std::vector<ArrowShape> arrows;
    QHash<std::pair<StateId, StateId>, int> counts;
    for (const StateId source : QList<StateId>{rootState} + statesInside(machine)) {
        const QList<TransitionId>& list = machine.states[source].transitions;
        for (int position = 0; position < list.size(); ++position) {
            const StateId target = machine.transitions[list[position]].target;
            if (target == noId)
                continue;
            ArrowShape arrow{list[position], shownFor(machine, figure, source), shownFor(machine, figure, target)};
            if (arrow.from == arrow.to && (arrow.from != source || arrow.to != target))
                continue;
            arrow.level = levelOf(machine, arrow.from, arrow.to);
            arrow.priority = list.size() > 1 ? position + 1 : 0;
            arrow.sibling = counts[std::minmax(arrow.from, arrow.to)]++;
            arrow.lines = labelOf(machine, arrow.id);
            arrow.outcome = outcomeAwaitedBy(machine, machine.transitions[arrow.id]);
            const QSizeF text = sizeOf(arrow.lines);
            if (!arrow.lines.isEmpty() || arrow.priority > 0)
                arrow.label.setSize({text.width() + 8 + (arrow.priority > 0 ? badgeSize + 3 : 0),
                                     std::max(text.height(), badgeSize) + 2});
            arrows.push_back(arrow);
        }
    }
    for (ArrowShape& arrow : arrows)
        arrow.siblings = counts[std::minmax(arrow.from, arrow.to)];
    return arrows;
}

void routeArrows(Figure& figure, const Machine& machine, const std::function<bool(const ArrowShape&)>& only) {
    for (ArrowShape& arrow : figure.arrows) {
        if (only && !only(arrow))
            continue;
        const auto outlineOf = [&](StateId end) {
            return end == arrow.level && end != rootState ? std::nullopt : std::optional<Outline>(figure.states[end]);
        };
        Router(arrow, machine.diagram.routes[arrow.id], outlineOf(arrow.from), outlineOf(arrow.to))
            .run(figure.states[arrow.level].box, obstaclesFor(figure, machine, arrow));
    }
}

QRectF roomFor(ArrowShape& arrow, const Route& route, const std::optional<Outline>& from,
               const std::optional<Outline>& to) {
    Router(arrow, route, from, to).run();
    return arrow.path.boundingRect() | arrow.label;
}

QList<QPointF> simplified(const QList<QPointF>& points, double tolerance) {
    if (points.size() < 3)
        return points;
    const auto offLine = [&](QPointF point) { return distanceToSegment(point, points.first(), points.last()); };
    const auto farthest = std::ranges::max_element(points.begin() + 1, points.end() - 1, {}, offLine);
    if (offLine(*farthest) <= tolerance)
        return {points.first(), points.last()};
    const qsizetype split = farthest - points.begin();
    return simplified(points.first(split + 1), tolerance) + simplified(points.mid(split), tolerance).mid(1);
}

} // namespace sandtable::render
