#pragma once

#include "model/document.h"

/// Scenarios whose ticks take long.
namespace sandtable::test {

/// A square map with a wall down its middle. In the first tick, each walker searches half of it for the way round.
Document detourDocument(int side, int walkers);
/// Each of the units wanders, and counts its enemies.
Document crowdDocument(int units);

} // namespace sandtable::test
