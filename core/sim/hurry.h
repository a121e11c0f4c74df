#pragma once

#include "sim/senses.h"

namespace sandtable::sim {

/// For a thread that must not wait, such as a window's. To its looks between ticks, the length of a path on a vast map
/// is not known, since the search can take seconds. Thinks always get their answer.
void hurryThisThread();

/// For such a look, on any thread.
std::unique_ptr<AgentSenses> sensesForLooking(const Context& context);

} // namespace sandtable::sim
