#pragma once

#include "sim/context.h"

namespace sandtable::sim {

/// Hits or casts, if the unit has been ordered to and can. Gives whether it did. Nobody dies until removeDead().
bool strike(Context& context, int unit);
void removeDead(Context& context);
/// Every unit strikes, and only then do any fall.
void fight(Context& context);

/// Takes a unit out of play, whether it has died or left the map.
void removeUnit(Context& context, int unit);
void regenerate(Context& context, double seconds);
/// Brings back the units and items whose time has come.
void respawn(Context& context);

} // namespace sandtable::sim
