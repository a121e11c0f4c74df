#pragma once

#include "render/map_painter.h"

/// What a run draws besides its pieces. Each needs the scene's simulation.
namespace sandtable::render {

/// Under the units: view cones, noises, calls between allies, and the cells within reach in a turn.
void paintSenses(QPainter& painter, const MapScene& scene, const Theme& theme, const QTransform& view);
/// Over the units.
void paintCasts(QPainter& painter, const MapScene& scene, const QTransform& view);
QColor effectColor(SkillEffect effect);

/// The round and whose turn it is, or the wave with its kills and leaks; empty if the scenario has neither.
QStringList statusOf(const sim::Simulation& simulation);

/// Between its last position and this one, in world units.
QPointF drawnAt(const MapScene& scene, const sim::Unit& unit);
/// False for a unit that has leaked, and for the fallen who are no pieces once they have faded.
bool isOnMap(const MapScene& scene, const sim::Unit& unit);
/// `none` if there is none.
int followedAgentOf(const MapScene& scene);

} // namespace sandtable::render
