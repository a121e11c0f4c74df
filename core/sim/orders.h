#pragma once

#include "sim/board.h"
#include "vm/host.h"

namespace sandtable::sim {

/// One of the vocabulary's orders for units. One that is aimed at something missing does nothing.
void orderUnit(Board& board, int unit, const engine::Instruction& call, engine::Arguments arguments);

/// `direction` is a position in `nav::steps`.
void stepTowards(Board& board, int unit, int direction);

} // namespace sandtable::sim
