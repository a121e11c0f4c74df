#pragma once

#include "sim/board.h"

namespace sandtable::sim {

/// In cells: how far apart the middles of two units like to be.
inline constexpr double elbowRoom = 0.85;

/// Takes a unit one tick along its path, on foot or as a vehicle. It neither passes the end nor enters a wall.
void travel(Board& board, int unit);
/// Units that overlap push each other apart.
void jostle(Board& board);

} // namespace sandtable::sim
