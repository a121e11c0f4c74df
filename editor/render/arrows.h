#pragma once

#include "render/figure.h"

namespace sandtable::render {

/// The transitions that are drawn as arrows, with their ends and labels but no place yet.
std::vector<ArrowShape> arrowsOf(const Machine& machine, const Figure& figure);

/// Gives every arrow, or `only` some, its path and its label a place.
void routeArrows(Figure& figure, const Machine& machine, const std::function<bool(const ArrowShape&)>& only = {});

/// What an arrow covers. An end that is the state around the other is not given, as its size depends on the answer.
QRectF roomFor(ArrowShape& arrow, const Route& route, const std::optional<Outline>& from,
               const std::optional<Outline>& to);

/// Drops the points that lie within `tolerance` of the line through their neighbours. The ends stay.
QList<QPointF> simplified(const QList<QPointF>& points, double tolerance);

} // namespace sandtable::render
