#pragma once

#include "sim/context.h"

namespace sandtable::sim {

/// The hostile unit nearest to `centre` within the radius, or `none`.
int nearestEnemyOf(const Context& context, const Army& army, QPointF centre, double radius);

/// Does nothing for an anchor that is nowhere.
void setAnchor(Army& army, QPointF anchor, double radius, bool together = true);
// The orders that the vocabulary describes.
void advance(const Context& context, Army& army);
void defend(const Context& context, Army& army);
void attackFrontally(const Context& context, Army& army);
void buyTroop(Context& context, int army, int kind);

/// Finishes training, respawns, and tells each troop whom to fight or where to stand.
void directArmies(Context& context);

} // namespace sandtable::sim
