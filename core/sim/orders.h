#pragma once

#include "sim/context.h"
#include "vm/host.h"

namespace sandtable::sim {

/// One of the vocabulary's orders for units. One that is aimed at something missing does nothing.
void orderUnit(Context& context, int unit, const engine::Instruction& call, engine::Arguments arguments);

/// `direction` is a position in `nav::steps`.
void stepTowards(Context& context, int unit, int direction);

} // namespace sandtable::sim
