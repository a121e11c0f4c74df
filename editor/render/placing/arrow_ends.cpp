#include "render/placing/router.h"

#include "base/lists.h"
#include "render/placing/paths.h"
#include <numbers>

namespace sandtable::render {
namespace {

struct ArrowEnd {
    int arrow = 0;
    bool isHead = false;
    double place = 0;   ///< Along its side.
    double heading = 0; ///< The same a little way out, which orders the ends that coincide.
};

bool isUpright(Side side) {
    return side == Side::Left || side == Side::Right;
}

double alongSide(Side side, QPointF point) {
    return isUpright(side) ? point.y() : point.x();
}

Side sideOf(const QRectF& box, QPointF point) {
    return std::ranges::min({Side::Bottom, Side::Top, Side::Right, Side::Left}, {}, [&](Side side) {
        const QPointF off = point - (side == Side::Top || side == Side::Left ? box.topLeft() : box.bottomRight());
        return std::abs(isUpright(side) ? off.x() : off.y());
    });
}

/// Places in the same order, as near to the ends as they can be with room between them and off the round corners.
std::vector<double> spacedOut(const std::vector<ArrowEnd>& ends, double low, double high) {
    constexpr double corner = 7;
    const int count = countOf(ends);
    const double spacing = std::min(13.0, (high - low - 2 * corner) / std::max(1, count - 1));
    std::vector<double> forward(count);
    std::vector<double> backward(count);
    const auto bounded = [&](int end) {
        const double least = low + corner + spacing * end;
        return std::clamp(ends[end].place, least, std::max(least, high - corner - spacing * (count - 1 - end)));
    };
    for (int end = 0, last = count - 1; end < count; ++end, --last) {
        forward[end] = end == 0 ? bounded(end) : std::max(bounded(end), forward[end - 1] + spacing);
        backward[last] = end == 0 ? bounded(last) : std::min(bounded(last), backward[last + 1] - spacing);
    }
    std::ranges::transform(forward, backward, forward.begin(), [](double a, double b) { return (a + b) / 2; });
    return forward;
}

/// A straight arrow that is nearly square to the side aims to be so, though its other end may have been moved.
void keepSquare(ArrowEnd& end, const QPolygonF& path, Side side) {
    const double other = alongSide(side, end.isHead ? path.first() : path.last());
    if (path.size() == 2 && std::abs(other - end.place) < 16)
        end.place = other;
}

/// The points near the end follow it, less and less.
QPolygonF withEndMoved(QPolygonF path, bool isHead, QPointF by) {
    if (isHead)
        std::ranges::reverse(path);
    const double reach = std::min(70.0, lengthOf(path));
    const QPolygonF before = path;
    double gone = 0;
    for (qsizetype at = 0; at + 1 < path.size() && gone < reach; ++at) {
        path[at] += by * (1 - gone / reach);
        gone += distance(before[at], before[at + 1]);
    }
    if (isHead)
        std::ranges::reverse(path);
    return path;
}

/// A path in even steps, each with the direction to its side.
class Bow {
public:
    explicit Bow(const QPolygonF& path) {
        const double length = lengthOf(path);
        const int steps = std::clamp(qRound(length / 6), 8, 200);
        const auto at = [&](double step) { return pointAlong(path, length * std::clamp(step / steps, 0.0, 1.0)); };
        for (int step = 0; step <= steps; ++step) {
            m_points << at(step);
            m_sides << perpendicular(unitVector(at(step + 1.5) - at(step - 1.5)));
        }
    }

    /// Its ends stay.
    QPolygonF drawn(double by) const {
        QPolygonF curve;
        for (int step = 0, steps = countOf(m_points) - 1; step <= steps; ++step)
            curve << m_points[step] + m_sides[step] * by * std::sin(std::numbers::pi * step / steps);
        return curve;
    }

private:
    QList<QPointF> m_points;
    QList<QPointF> m_sides;
};

} // namespace

void partSiblings(Figure& figure, const Machine& machine, const std::vector<int>& arrows) {
    constexpr int mostToPart = 6;
    std::map<std::pair<StateId, StateId>, QList<QPolygonF>> earlier;
    for (const int index : arrows) {
        ArrowShape& arrow = figure.arrows[index];
        if (arrow.siblings == 1 || arrow.siblings > mostToPart || arrow.from == arrow.to)
            continue;
        // A layout has led these round the rest of a large figure, and in a bundle on purpose.
        if (figure.isLarge() && arrow.bends.size() > 2)
            continue;
        QList<QPolygonF>& others = earlier[std::minmax(arrow.from, arrow.to)];
        const auto isApart = [&](const QPolygonF& path) {
            return std::ranges::none_of(others, [&](const QPolygonF& other) { return runTogether(path, other); });
        };
        const std::optional<Bow> bow = isApart(arrow.path) ? std::nullopt : std::optional(Bow(arrow.path));
        for (const double by : bow ? QList<double>{10, -10, 18, -18, 6, -6} : QList<double>()) {
            if (const QPolygonF path = bow->drawn(by);
                isApart(path) && !Obstacles(figure, machine, arrow).block(path)) {
                arrow.path = path;
                break;
            }
        }
        others << arrow.path;
    }
}

void spreadEnds(Figure& figure, const Machine& machine, const std::vector<int>& arrows) {
    std::map<std::pair<StateId, Side>, std::vector<ArrowEnd>> sides;
    for (const int index : arrows) {
        const ArrowShape& arrow = figure.arrows[index];
        for (const bool isHead : {false, true}) {
            const StateId state = isHead ? arrow.to : arrow.from;
            const StateShape& shape = figure.states[state];
            if (shape.isGlyph() || !shape.isShown || lengthOf(arrow.path) < 1)
                continue;
            const QPointF point = isHead ? arrow.path.last() : arrow.path.first();
            const Side side = sideOf(shape.box, point);
            const QPointF further = pointAlong(arrow.path, isHead ? std::max(0.0, lengthOf(arrow.path) - 25) : 25);
            sides[{state, side}].push_back(
                {index, isHead, alongSide(side, point), alongSide(side, between(point, further, 0.3))});
        }
    }
    // Where ends are crowded they have least choice, so those sides come first.
    std::vector<std::pair<std::pair<StateId, Side>, std::vector<ArrowEnd>>> byCrowding(sides.begin(), sides.end());
    std::ranges::stable_sort(byCrowding, std::greater(), [](const auto& side) { return side.second.size(); });
    for (auto& [key, ends] : byCrowding) {
        const auto [state, side] = key;
        const QRectF& box = figure.states[state].box;
        std::ranges::stable_sort(ends, {}, &ArrowEnd::heading);
        for (ArrowEnd& end : ends)
            keepSquare(end, figure.arrows[end.arrow].path, side);
        const std::vector<double> places =
            spacedOut(ends, alongSide(side, box.topLeft()), alongSide(side, box.bottomRight()));
        for (int end = 0; end < countOf(ends); ++end) {
            ArrowShape& arrow = figure.arrows[ends[end].arrow];
            const double by = places[end] - alongSide(side, ends[end].isHead ? arrow.path.last() : arrow.path.first());
            if (std::abs(by) < 0.5)
                continue;
            const QPolygonF path =
                withEndMoved(arrow.path, ends[end].isHead, isUpright(side) ? QPointF(0, by) : QPointF(by, 0));
            if (!Obstacles(figure, machine, arrow).block(path))
                arrow.path = path;
        }
    }
}

} // namespace sandtable::render
