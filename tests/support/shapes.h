#pragma once

#include "model/document.h"

/// Documents that are large in one way each.
namespace sandtable::test::shapes {

/// A ring of states, each with a transition to the next and one back by three.
Document flat(int states);
/// One priority state.
Document rules(int count);
/// Each has two states.
Document machines(int count);
/// A ring of states that all run the same inner machine.
Document hosts(int states);
/// Every transition's target is misspelt.
Document typos(int states);

/// A square map with a wall down its middle, which the walkers must go round.
Document detour(int side, int walkers = 10);
/// On that map, with or without its wall, fifty units attack one that wanders.
Document chase(int side, bool hasWall);
/// The units start on one point in a corridor, and walk along it.
Document pile(int units);
/// The units are one piece. Each wanders, and counts its enemies.
Document crowd(int units);
/// The wandering units change their state at every think, and each of those answers an event.
Document restless(int units, double interval);
/// Each wandering unit is a piece of its own.
Document pieces(int units);

} // namespace sandtable::test::shapes
