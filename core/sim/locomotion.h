#pragma once

#include "sim/context.h"

namespace sandtable::sim {

/// In cells: how far apart the middles of two units like to be.
inline constexpr double unitSpacing = 0.85;

/// Takes a unit one tick along its path, on foot or as a vehicle. It neither passes the end nor enters a wall.
void travel(Context& context, int unit);
/// Units that overlap push each other apart.
void separateUnits(Context& context);

} // namespace sandtable::sim
