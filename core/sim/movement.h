#pragma once

#include "sim/board.h"

namespace sandtable::sim {

/// Gives a unit an order. Repeating the one that it has changes nothing.
void assign(Board& board, int unit, const Order& order);

/// Moves every unit a tick further on its order, round walls and each other.
void moveUnits(Board& board);

} // namespace sandtable::sim
