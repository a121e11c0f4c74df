#pragma once

#include "render/map_painter.h"

namespace sandtable::render {

/// Whether so many units are in view that they are to be drawn by paintCrowd() and not as tokens.
bool showsCrowd(const sim::World& world, const QTransform& view, QSize size);

/// Before there is a run: if that many agents are placed in view, draws them as dots and gives the rest of the
/// scenario.
std::optional<Scenario> paintPlacedCrowd(QPainter& painter, const Scenario& scenario, const QTransform& view,
                                         QSize size);

/// Stamps a small picture of each unit that is no building, at its true size, and marks those that hit.
void paintCrowd(QPainter& painter, const MapScene& scene, const Theme& theme, const QTransform& view, QSize size);

} // namespace sandtable::render
