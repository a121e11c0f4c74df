#pragma once

#include "sim/simulation.h"

namespace sandtable::sim {

/// Carries out any command that has a kind.
void applyCommand(Context& context, Scheduler& scheduler, const Command& command);

} // namespace sandtable::sim
