#pragma once

#include "sim/scheduler.h"

namespace sandtable::sim {

/// Rebuilds the machines' memories in `after`, which is `before` on a new setup, keeping all that still has a place.
void carryOver(const Context& before, Context& after, Scheduler& scheduler);

} // namespace sandtable::sim
