#pragma once

#include "sim/context.h"

namespace sandtable::sim {

/// The hostile unit nearest to `centre` within the radius, or `none`.
int nearestEnemyOf(const Context& context, const Army& army, QPointF centre, double radius);

struct ArmyOrder {
    Word word;
    QPointF anchor;
    double radius = 0;
    bool together = true;
};

/// Does nothing for an anchor that is nowhere. The order is carried out once all troops stand at the anchor with nobody
/// to fight.
void setAnchor(Context& context, Army& army, const ArmyOrder& order);
// The orders that the vocabulary describes.
void advance(Context& context, Army& army);
void defend(Context& context, Army& army);
void attackFrontally(Context& context, Army& army);
void buyTroop(Context& context, int army, int kind);

/// Finishes training, respawns, and tells each troop whom to fight or where to stand.
void directArmies(Context& context);

} // namespace sandtable::sim
