#pragma once

#include "compiler/emitter.h"

namespace sandtable::engine {

/// Adds what `scxml` rules need to a program whose states and transitions are compiled: several targets, initial
/// states at any depth, external transitions and event prefixes.
void linkScxml(Program& program, const MachineScope& scope, Emitter& emitter, const Report& report);

} // namespace sandtable::engine
