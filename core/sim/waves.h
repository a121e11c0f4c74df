#pragma once

#include "sim/board.h"

namespace sandtable::sim {

/// Puts the units whose time has come on the map, and sends them to their goals.
void sendWaves(Board& board);

/// Takes the units that have reached their goals off the map.
void countLeaks(Board& board);

/// How far a run is into one pass through the list of waves, as the list stands now.
double secondsIntoWaves(const Board& board);

} // namespace sandtable::sim
