#pragma once

#include "sim/simulation.h"

namespace sandtable::sim {

/// Carries out any command but Adopt and Force.
void applyCommand(Context& context, const Command& command);

} // namespace sandtable::sim
