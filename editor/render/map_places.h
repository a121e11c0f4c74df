#pragma once

#include "render/map_painter.h"
#include "render/map_tags.h"

/// The places that matter to the followed agent: the candidates of its searches, its position variables, and who holds
/// which claim. Each needs the scene's simulation.
namespace sandtable::render {

/// Under the units.
void paintPlaces(QPainter& painter, const MapScene& scene, const Theme& theme, const QTransform& view, MapTags& tags);
/// In the bottom left corner: the scale of each search, and the claims that have no place.
void paintPlacesLegend(QPainter& painter, const MapScene& scene, const Theme& theme, QSize size, MapTags& tags);

/// The score or the rejection of the candidate at a pixel, a line for each search, and who has claimed that place.
QStringList linesAboutPlace(const MapScene& scene, const QTransform& view, QPointF pixel);
/// Shows those lines beside the pixel.
void paintPlaceCard(QPainter& painter, const MapScene& scene, const Theme& theme, const QTransform& view, QSize size,
                    QPointF pixel);

/// From 0 for the lowest score to 1 for the highest. It gets lighter all the way, so no hue need be told from another.
QColor scoreColor(double share);

} // namespace sandtable::render
