#include "render/placing/paths.h"

namespace sandtable::render {
namespace {

/// Moves the last point before the path first leaves the outline onto it, and gives its position, or -1.
qsizetype moveToOutline(QPolygonF& path, const Outline& outline) {
    const auto outside = std::ranges::find_if(path, [&](QPointF point) { return !outline.contains(point); });
    if (outside == path.begin() || outside == path.end())
        return -1;
    QPointF in = *(outside - 1);
    QPointF out = *outside;
    while (distance(in, out) > 0.1)
        (outline.contains((in + out) / 2) ? in : out) = (in + out) / 2;
    *(outside - 1) = out;
    return outside - path.begin() - 1;
}

} // namespace

QPointF clampedTo(const QRectF& box, QPointF point) {
    return {std::clamp(point.x(), box.left(), box.right()), std::clamp(point.y(), box.top(), box.bottom())};
}

double reachOf(const QRectF& box, QPointF direction) {
    return (std::abs(direction.x()) * box.width() + std::abs(direction.y()) * box.height()) / 2;
}

QPointF anchorIn(const Outline& outline, QPointF toward) {
    if (outline.form != Outline::Form::Box)
        return outline.box.center();
    const double x = std::min(outline.box.width() / 2, 30.0);
    const double y = std::min(outline.box.height() / 2, 13.0);
    return clampedTo(outline.box.adjusted(x, y, -x, -y), toward);
}

bool crosses(const QRectF& box, QPointF a, QPointF b) {
    if (std::max(a.x(), b.x()) <= box.left() || std::min(a.x(), b.x()) >= box.right() ||
        std::max(a.y(), b.y()) <= box.top() || std::min(a.y(), b.y()) >= box.bottom())
        return false;
    const QPointF side = perpendicular(b - a);
    return std::abs(QPointF::dotProduct(box.center() - a, side)) <= reachOf(box, side);
}

bool crosses(const QRectF& box, const QPolygonF& path) {
    return std::ranges::adjacent_find(path, [&](QPointF a, QPointF b) { return crosses(box, a, b); }) != path.end();
}

double lengthOf(const QPolygonF& path) {
    double length = 0;
    for (qsizetype at = 1; at < path.size(); ++at)
        length += distance(path[at - 1], path[at]);
    return length;
}

QPointF pointAlong(const QPolygonF& path, double length) {
    for (qsizetype at = 1; at < path.size(); ++at) {
        if (distance(path[at - 1], path[at]) >= length)
            return path[at - 1] + unitVector(path[at] - path[at - 1]) * length;
        length -= distance(path[at - 1], path[at]);
    }
    return path.last();
}

QPointF nearestOn(const QPolygonF& path, const QRectF& box) {
    const auto gap = [&](QPointF point) { return distance(point, clampedTo(box, point)); };
    QPointF nearest = path.first();
    for (qsizetype at = 1; at < path.size(); ++at) {
        const QPointF along = path[at] - path[at - 1];
        const auto onLine = [&](QPointF point) {
            const double share =
                QPointF::dotProduct(point - path[at - 1], along) / std::max(1e-9, QPointF::dotProduct(along, along));
            return path[at - 1] + along * std::clamp(share, 0.0, 1.0);
        };
        const QPointF point = onLine(clampedTo(box, onLine(clampedTo(box, onLine(box.center())))));
        nearest = gap(point) < gap(nearest) ? point : nearest;
    }
    return nearest;
}

double distanceBetween(const QPolygonF& path, const QRectF& box) {
    const QPointF nearest = nearestOn(path, box);
    return distance(nearest, clampedTo(box, nearest));
}

bool passesBy(QPointF a, QPointF b, const QRectF& box, double reach) {
    return std::min(a.x(), b.x()) > box.right() + reach || std::max(a.x(), b.x()) < box.left() - reach ||
           std::min(a.y(), b.y()) > box.bottom() + reach || std::max(a.y(), b.y()) < box.top() - reach;
}

bool passesBy(const QPolygonF& path, const QRectF& box, double reach) {
    const auto comesNear = [&](QPointF a, QPointF b) { return !passesBy(a, b, box, reach); };
    return path.size() > 1 && std::ranges::adjacent_find(path, comesNear) == path.end();
}

Samples samplesOf(const QPolygonF& path) {
    const double length = lengthOf(path);
    Samples samples;
    std::ranges::transform(std::array{0.05, 0.2, 0.35, 0.5, 0.65, 0.8, 0.95}, samples.begin(),
                           [&](double share) { return pointAlong(path, share * length); });
    return samples;
}

bool runTogether(const Samples& a, const QPolygonF& b, double within) {
    const auto isNear = [&](QPointF point) {
        return !passesBy(b, {point, point}, within) && distanceBetween(b, {point, point}) < within;
    };
    return std::ranges::count_if(a, isNear) > 1;
}

bool runTogether(const QPolygonF& a, const QPolygonF& b, double within) {
    return runTogether(samplesOf(a), b, within);
}

// Tangents shrink with the shorter neighbour, so it never overshoots.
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
        const double reach = std::min(distance(a, d) / 3, 90.0);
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

QPolygonF roundedThrough(const QList<QPointF>& points) {
    constexpr int steps = 4;
    QPolygonF path{points.first()};
    for (qsizetype at = 1; at + 1 < points.size(); ++at) {
        const QPointF corner = points[at];
        const auto toward = [&](QPointF other) {
            return corner + unitVector(other - corner) * std::min(8.0, distance(other, corner) / 2);
        };
        for (int step = 0; step <= steps; ++step) {
            const double share = static_cast<double>(step) / steps;
            path << between(between(toward(points[at - 1]), corner, share),
                            between(corner, toward(points[at + 1]), share), share);
        }
    }
    return path << points.last();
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

void startOnOutline(QPolygonF& path, const Outline& outline) {
    if (const qsizetype last = moveToOutline(path, outline); last >= 0)
        path.remove(0, last);
}

void endOnOutline(QPolygonF& path, const Outline& outline) {
    const QPolygonF whole = path;
    if (const qsizetype last = moveToOutline(path, outline); last >= 0)
        path = whole.first(last + 1) << path[last];
}

} // namespace sandtable::render
