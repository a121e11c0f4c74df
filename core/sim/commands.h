#pragma once

#include "sim/simulation.h"

namespace sandtable::sim {

/// Carries out any command but Adopt and Force.
void obey(Board& board, const Command& command);

} // namespace sandtable::sim
