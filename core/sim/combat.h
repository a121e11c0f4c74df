#pragma once

#include "sim/board.h"

namespace sandtable::sim {

/// Every unit that has its target in range and has reloaded hits. All hits of a tick land together.
void fight(Board& board);

/// Brings back the units whose time to respawn has come.
void respawnUnits(Board& board);

} // namespace sandtable::sim
