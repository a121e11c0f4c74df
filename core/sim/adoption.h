#pragma once

#include "sim/minds.h"

namespace sandtable::sim {

/// Rebuilds the machines' memories in `after`, which is `before` on a new stage, keeping all that still has a place.
void carryOver(const Board& before, Board& after, Minds& minds);

} // namespace sandtable::sim
