#pragma once

#include "codegen/godot/scene_text.h"
#include "model/scenario.h"

namespace sandtable::codegen::godot {

inline constexpr int cellPixels = 32;
/// The physics layer of what stops sight, as a mask. What blocks the way is on the first.
inline constexpr int sightLayer = 4;

/// Adds a TileMapLayer with this script and a tile for each terrain, and under it a navigation region for each cost.
void addTerrain(SceneText& scene, const Map& map, const QString& script);

} // namespace sandtable::codegen::godot
