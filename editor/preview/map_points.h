#pragma once

#include "model/scenario.h"

/// Edits to the pieces that are made of points: routes, waypoint graphs and zones with an outline. Points are counted
/// from 0, which is the piece's own position.
namespace sandtable::ui {

bool isMadeOfPoints(const Piece& piece);
/// The pairs of points that are joined by a line.
QList<std::pair<int, int>> legsOf(const Piece& piece);

/// Goes on drawing a graph from the point `pen`, or from nowhere if that is -1, to the point at a position, which is
/// added if need be. Gives where the pen is now: lifted, after a second click on the same point.
int drawGraphTo(Piece& graph, int pen, QPointF position);
/// With its links. The last point of a route or graph stays, as do the last three of a zone.
void removePoint(Piece& piece, int point);
/// The leg nearest to `near` gets a point at `position`. A graph loses that link instead.
void editLeg(Piece& piece, QPointF near, QPointF position);

} // namespace sandtable::ui
