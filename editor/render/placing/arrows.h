#pragma once

#include "render/figure.h"

namespace sandtable::render {

/// Those of the transitions that are drawn as arrows, with their ends but no label or place yet.
std::vector<ArrowShape> arrowsOf(const Machine& machine, const Figure& figure, const QList<TransitionId>& transitions);
/// Of the badge in front of an arrow's label.
double badgeWidthFor(int priority);
/// Gives an arrow the lines of its label, and that its size.
void measureLabel(ArrowShape& arrow, const QList<Line>& lines);

/// Gives the arrows at these positions their paths, and their labels a place. The figure's states must be indexed.
void routeArrows(Figure& figure, const Machine& machine, const std::vector<int>& arrows);
/// The same in a figure that is finished.
void rerouteArrows(Figure& figure, const Machine& machine, const std::vector<int>& arrows);

/// Places an arrow as if nothing were in its way. An end that is the state around the other is not given, and that
/// state's box only if it does not depend on the answer.
void sketchArrow(ArrowShape& arrow, const Route& route, const std::optional<Outline>& from,
                 const std::optional<Outline>& to, const std::optional<QRectF>& around = {});

} // namespace sandtable::render
