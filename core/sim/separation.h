#pragma once

#include "sim/context.h"

namespace sandtable::sim {

/// Units that overlap push each other apart.
void separateUnits(Context& context);

} // namespace sandtable::sim
