#pragma once

#include "base/geometry.h"
#include "sim/context.h"

/// Distances, sight and shares, as both sensors and the world's own rules work them out.
namespace sandtable::sim {

/// Infinite if either is nowhere.
inline double gap(QPointF a, QPointF b) {
    return isSomewhere(a) && isSomewhere(b) ? distance(a, b) : std::numeric_limits<double>::infinity();
}

/// Exactly 100 when it is full and less otherwise, which rounding alone does not promise.
inline double percentOf(double amount, double most) {
    return amount >= most ? 100 : std::min(100 * amount / most, std::nextafter(100.0, 0.0));
}

inline double healthPercentOf(const Unit& unit) {
    return percentOf(unit.health, unit.maxHealth);
}

bool canSee(const Setup& setup, const Unit& unit, QPointF position);
/// Whether something with this range gets from a unit to a position.
bool reaches(const Setup& setup, const Unit& unit, QPointF position, double range);
/// Whether one unit could hit another from where it stands.
inline bool isInRange(const Setup& setup, const Unit& unit, const Unit& target) {
    return reaches(setup, unit, target.position, setup.kinds[unit.kind].range);
}

/// The position in `nav::steps` of the direction along a vector's longer axis. A tie goes vertical.
int directionAlong(QPointF vector);
/// Whether a cell holds neither a wall nor a living unit.
bool isVacant(const Context& context, QPoint cell);

} // namespace sandtable::sim
