#pragma once

#include "sim/board.h"

namespace sandtable::sim {

/// Gives a unit an order. Repeating the one that it has changes nothing.
void assign(Board& board, int unit, const Order& order);
/// Decides where a unit's order takes it, which may end the order. In turn mode its path is one cell at most.
void planMove(Board& board, int unit);
/// Moves every unit a tick further on its order, round walls and each other.
void moveUnits(Board& board);

void forgetPath(World& world, int unit);
void lookAt(Unit& unit, QPointF position);

inline bool movesOnGrid(const Stage& stage, const Unit& unit) {
    return stage.scenario.turns || stage.kinds[unit.kind].moving == Moving::Grid;
}

} // namespace sandtable::sim
