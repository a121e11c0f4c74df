#pragma once

#include "model/document.h"

/// Documents that are large in one way each.
namespace sandtable::test::shapes {

/// A ring of states, each with a transition to the next and one back by three.
Document flat(int states);
/// Each state has a transition to every other.
Document dense(int states);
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
/// On ground whose cost changes from cell to cell, each unit walks to a far goal of its own. So no search is short,
/// and none is shared.
Document errands(int side, int units);
/// The units start on one point in a corridor, and walk along it.
Document pile(int units);
/// The units are one piece. Each wanders, and counts its enemies.
Document crowd(int units);
/// The wandering units change their state at every think, and each of those answers an event.
Document restless(int units, double interval);
/// Each wandering unit is a piece of its own.
Document pieces(int units);

/// Square maps of ground (.), road (=), forest (T), swamp (,) and walls (#), which cost 1, 0.5, 2 and 4.
/// Patches of forest and swamp, with roads through them and stretches of wall.
Map countryside(int side);
/// Each cell is drawn by itself from `symbols`.
Map noise(int side, const QString& symbols);
/// Its passages are three cells wide, and there is one way between any two.
Map maze(int side);

} // namespace sandtable::test::shapes
