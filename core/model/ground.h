#pragma once

#include "model/scenario.h"

/// What lies at a point of a map, which is given in world units.
namespace sandtable {

QPoint cellAt(const Map& map, QPointF point);
/// The middle of the nearest cell of the map.
QPointF snappedTo(const Map& map, QPointF point);
/// Null outside the map.
const Terrain* terrainAt(const Map& map, QPointF point);

} // namespace sandtable
