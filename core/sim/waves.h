#pragma once

#include "sim/context.h"

namespace sandtable::sim {

/// Puts the units whose time has come on the map, and sends them to their goals.
void sendWaves(Context& context);

/// Takes the units that have reached their goals off the map.
void countLeaks(Context& context);

/// How far a run is into one pass through the list of waves, as the list stands now.
double secondsIntoWaves(const Context& context);

} // namespace sandtable::sim
