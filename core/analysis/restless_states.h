#pragma once

#include "analysis/flow.h"
#include "analysis/rounds.h"

namespace sandtable::proof {

/// The innermost states that a flicker may go through, in their order.
std::vector<int> restlessStates(Subject& subject, const Circling& circling, const Reach& reach);

} // namespace sandtable::proof
