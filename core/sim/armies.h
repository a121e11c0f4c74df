#pragma once

#include "sim/context.h"
#include "vm/host.h"

namespace sandtable::sim {

/// One of the vocabulary's orders for armies.
void orderArmy(Context& context, int army, Word word, engine::Arguments arguments);

/// Finishes training, respawns, and tells each troop whom to fight or where to stand.
void directArmies(Context& context);

} // namespace sandtable::sim
