#pragma once

#include "base/geometry.h"
#include "render/figure.h"

namespace sandtable::render {

inline QRectF grown(const QRectF& box, double by) {
    return box.adjusted(-by, -by, by, by);
}

QPointF clampedTo(const QRectF& box, QPointF point);
/// Half of a rectangle's extent in a direction.
double reachOf(const QRectF& box, QPointF direction);
/// A point well inside a state, from which a line to `toward` leaves it squarely.
QPointF anchorIn(const Outline& outline, QPointF toward);

/// Whether any of the line lies within the box.
bool crosses(const QRectF& box, QPointF a, QPointF b);
bool crosses(const QRectF& box, const QPolygonF& path);

using sandtable::lengthOf;
double lengthOf(const QPolygonF& path);
/// The point that far from a path's start.
QPointF pointAlong(const QPolygonF& path, double length);
QPointF nearestOn(const QPolygonF& path, const QRectF& box);
double distanceBetween(const QPolygonF& path, const QRectF& box);
/// Whether they run so close together that they could be taken for one.
bool runTogether(const QPolygonF& a, const QPolygonF& b, double within = 5);
/// The points of a path by which that is judged, for one that is compared with many.
using Samples = std::array<QPointF, 7>;
Samples samplesOf(const QPolygonF& path);
bool runTogether(const Samples& a, const QPolygonF& b, double within = 5);
/// Whether it is surely further than `reach` from the box, which is quicker to see than how far it is.
bool passesBy(QPointF a, QPointF b, const QRectF& box, double reach);
bool passesBy(const QPolygonF& path, const QRectF& box, double reach);

/// A smooth curve through the points.
QPolygonF curveThrough(const QList<QPointF>& points);
/// Straight lines through them, with small round corners.
QPolygonF roundedThrough(const QList<QPointF>& points);
/// Drops the points that lie within `tolerance` of the line through their neighbours. The ends stay.
QList<QPointF> simplified(const QList<QPointF>& points, double tolerance);

/// Cuts off the start of a path up to where it first leaves the outline.
void startOnOutline(QPolygonF& path, const Outline& outline);
/// Cuts off the rest instead.
void endOnOutline(QPolygonF& path, const Outline& outline);

} // namespace sandtable::render
