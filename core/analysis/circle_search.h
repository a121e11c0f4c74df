#pragma once

#include "analysis/flow.h"
#include "analysis/rounds.h"

namespace sandtable::proof {

/// Adds the circles that the machine can go round from some moment, whether or not a run leads there. Each begins
/// with its state that is nearest to the start. Of circles that share a step only one is given, since one edit cures
/// them all, and that is one of the `preferred` if it can be. Throws GaveUp, after adding those that were found.
void findCircles(Subject& subject, const Circling& circling, const Reach& reach, const std::vector<Circle>& preferred,
                 std::vector<Circle>& circles);

} // namespace sandtable::proof
