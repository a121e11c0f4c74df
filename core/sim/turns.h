#pragma once

#include "sim/scheduler.h"

namespace sandtable::sim {

/// A turn ends after this many thinks in a row that spend no movement point.
inline constexpr int mostIdleThinks = 16;

/// One tick of turn mode: the unit whose turn it is walks on, or makes its next attempt, or the turn passes.
void playTurn(Context& context, Scheduler& scheduler);

/// Whether the run stands still until the designer gives the unit whose turn it is an order.
bool awaitsOrders(const World& world);
/// The cells that the unit whose turn it is can still walk to.
std::vector<QPoint> reachableCells(const Context& context);

} // namespace sandtable::sim
