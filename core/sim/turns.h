#pragma once

#include "sim/minds.h"

namespace sandtable::sim {

/// A turn ends after this many thinks in a row that spend no movement point.
inline constexpr int mostIdleThinks = 16;

/// One tick of turn mode: the unit whose turn it is walks on, or makes its next attempt, or the turn passes.
void playTurn(Board& board, Minds& minds);

/// Whether the run stands still until the designer gives the unit whose turn it is an order.
bool awaitsOrders(const World& world);
/// The cells that the unit whose turn it is can still walk to.
std::vector<QPoint> reachableCells(const Board& board);

} // namespace sandtable::sim
