#pragma once

#include "sim/context.h"

namespace sandtable::sim {

/// In cells: how far apart the middles of two units like to be.
inline constexpr double unitSpacing = 0.85;

/// Takes a unit one tick along its path, on foot or as a vehicle. It neither passes the end nor enters a wall.
/// It changes nothing but the unit and its path.
void travel(Context& context, int unit);
/// Moves as far as the walls allow, along them if need be.
void slide(const Setup& setup, Unit& unit, QPointF step);

} // namespace sandtable::sim
