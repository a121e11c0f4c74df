#pragma once

#include "model/scenario.h"

#include <QRect>

/// Edits to a map's cells. Whatever lies outside the map is passed over.
namespace sandtable::edits {

/// Keeps the top left; new cells are of the first kind of terrain.
void resizeMap(Map& map, int width, int height);
void paintRectangle(Map& map, QRect cells, QChar symbol);
/// A stroke of a square brush, without gaps however far apart its ends are.
void paintStroke(Map& map, QPoint from, QPoint to, int size, QChar symbol);
/// Every cell of the same terrain that can be reached from `start` in four directions.
void fillArea(Map& map, QPoint start, QChar symbol);

/// A new kind with a symbol of its own.
void addTerrain(Map& map, const QString& name);
/// Its cells become the first of the remaining kinds. The last kind stays.
void removeTerrain(Map& map, int index);
/// Returns false unless the symbol is one character that no other kind has.
bool setTerrainSymbol(Map& map, int index, const QString& symbol);

} // namespace sandtable::edits
