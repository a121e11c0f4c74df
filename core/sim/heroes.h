#pragma once

#include "sim/context.h"

/// Skills, items and levels. Skills and items are rows of the document's tables, and may be `none`.
namespace sandtable::sim {

bool canLearn(const Context& context, const Unit& unit);
/// `none` learns the first of the least learned among those that its level allows.
void learn(Context& context, int unit, int skill);
int rankOf(const Context& context, const Unit& unit, int skill);
bool canCast(const Context& context, const Unit& unit, int skill);

/// A skill without a target is cast at once, and leaves the unit's order as it is. Any other becomes its order.
void orderCast(Context& context, int unit, Order order);
/// Casts what the unit has been ordered to, if it is in range. Gives whether it did.
bool castIfInRange(Context& context, int unit);
/// Where an order to cast is aimed now; nowhere once its target is dead.
QPointF aimOf(const World& world, const Order& order);

/// The piece nearest to a position, of the category with this name or else of any.
int nearestItem(const Context& context, QPointF position, double radius, Value category = {});
bool hasRoom(const Context& context, const Unit& unit);
int pocketWith(const Context& context, const Unit& unit, Value category);
/// What a unit's weapons, or its armour, add up to.
double bonusOf(const Context& context, const Unit& unit, ItemCategory category);
/// False if a hero has no room for it.
bool takeItem(Context& context, int unit, int piece);
/// `aim` holds the target or point for the item's skill.
void useItem(Context& context, int unit, Value category, Order aim);

/// The hostile heroes within sight of a fallen unit share its worth.
void awardExperience(Context& context, const Unit& fallen);

} // namespace sandtable::sim
