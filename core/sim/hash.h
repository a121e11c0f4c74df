#pragma once

#include "sim/world.h"

namespace sandtable::sim {

/// Saved runs record these two, so that an old one is not mistaken for one that differs. The first goes up when
/// hashOf() gives something else for the same world, the second when the same document, seed and orders give another
/// run. tests/released/golden_hashes_test.cpp notices either.
inline constexpr int hashVersion = 2;
inline constexpr int rulesVersion = 3;

/// Sixteen hex digits for what a designer can observe: the time, states, variables, outcomes, tasks, claims, kept
/// events, units, armies, items, resources, waves and turns. They go by names and values, so neither the way in which a
/// world is stored nor the computer matters.
QString hashOf(const World& world);

} // namespace sandtable::sim
