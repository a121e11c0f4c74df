#pragma once

#include "sim/board.h"

namespace sandtable::sim {

/// Hits or casts, if the unit has been ordered to and can. Gives whether it did. Nobody dies until buryTheDead().
bool strike(Board& board, int unit);
void buryTheDead(Board& board);
/// Every unit strikes, and only then do any fall.
void fight(Board& board);

/// Takes a unit out of play, whether it has died or left the map.
void removeUnit(Board& board, int unit);
void regenerate(Board& board, double seconds);
/// Brings back the units and items whose time has come.
void respawn(Board& board);

} // namespace sandtable::sim
