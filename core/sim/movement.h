#pragma once

#include "sim/tasks.h"

namespace sandtable::sim {

/// Gives a unit an order. Repeating the one that it has changes nothing.
void assign(Context& context, int unit, const Order& order);
/// The unit is left without an order.
void finishOrder(Context& context, int unit, const Ending& ending);
/// Turns a unit and, if the cell is vacant, sends it there. `direction` is a position in `nav::steps`.
void stepTowards(Context& context, int unit, int direction);
/// Decides where a unit's order takes it, which may end the order. In turn mode its path is one cell at most.
void planMove(Context& context, int unit);
/// Moves every unit a tick further on its order, round walls and each other.
void moveUnits(Context& context);

void forgetPath(World& world, int unit);
void lookAt(Unit& unit, QPointF position);

inline bool movesOnGrid(const Setup& setup, const Unit& unit) {
    return setup.scenario.turns || setup.kinds[unit.kind].moving == Moving::Grid;
}

} // namespace sandtable::sim
