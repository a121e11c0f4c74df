#pragma once

#include "render/map_painter.h"

namespace sandtable::render {

/// Draws the units of an earlier run as outlines, each tied to where it is in the scene's run.
void paintGhosts(QPainter& painter, const MapScene& scene, const sim::Simulation& earlier, const Theme& theme,
                 const QTransform& view);

} // namespace sandtable::render
