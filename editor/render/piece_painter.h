#pragma once

#include "render/map_painter.h"

namespace sandtable::render {

/// Everything that stands or moves on a map, over its terrain.
void paintPieces(QPainter& painter, const MapScene& scene, const Theme& theme, const QTransform& view, QSize size);

} // namespace sandtable::render
