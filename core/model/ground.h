#pragma once

#include "model/document.h"

/// What lies at a point of a map, which is given in world units.
namespace sandtable {

QPoint cellAt(const Map& map, QPointF point);
/// The middle of the nearest cell of the map.
QPointF snappedTo(const Map& map, QPointF point);
/// Null outside the map.
const Terrain* terrainAt(const Map& map, QPointF point);
/// The blocked terrain that a unit or army stands on, or null. A tower or a building may stand on a wall.
const Terrain* obstacleUnder(const Document& document, const Map& map, const Piece& piece);

} // namespace sandtable
