#pragma once

#include "sim/board.h"
#include "vm/host.h"

namespace sandtable::sim {

/// One of the vocabulary's orders for armies.
void orderArmy(Board& board, int army, Word word, engine::Arguments arguments);

/// Finishes training, respawns, and tells each troop whom to fight or where to stand.
void directArmies(Board& board);

} // namespace sandtable::sim
