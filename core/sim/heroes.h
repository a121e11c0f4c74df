#pragma once

#include "sim/board.h"

/// Skills, items and levels. Skills and items are rows of the document's tables, and may be `none`.
namespace sandtable::sim {

bool canLearn(const Board& board, const Unit& unit);
/// `none` learns the next in the kind's order, and begins again after the last.
void learn(Board& board, int unit, int skill);
int rankOf(const Board& board, const Unit& unit, int skill);
bool canCast(const Board& board, const Unit& unit, int skill);

/// A skill without a target is cast at once, and leaves the unit's order as it is. Any other becomes its order.
void orderCast(Board& board, int unit, Order order);
/// Casts what the unit has been ordered to, if it is in range. Gives whether it did.
bool castIfInRange(Board& board, int unit);
/// Where an order to cast is aimed now; nowhere once its target is dead.
QPointF aimOf(const World& world, const Order& order);

/// The piece nearest to a position, of the category with this name or else of any.
int nearestItem(const Board& board, QPointF position, double radius, Value category = {});
bool hasRoom(const Board& board, const Unit& unit);
int pocketWith(const Board& board, const Unit& unit, Value category);
/// What a unit's weapons, or its armour, add up to.
double bonusOf(const Board& board, const Unit& unit, ItemCategory category);
void takeItem(Board& board, int unit, int piece);
/// `aim` holds the target or point for the item's skill.
void useItem(Board& board, int unit, Value category, Order aim);

/// The hostile heroes within sight of a fallen unit share its worth.
void awardExperience(Board& board, const Unit& fallen);

} // namespace sandtable::sim
