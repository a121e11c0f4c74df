#pragma once

#include "compiler/program.h"

namespace sandtable::engine {

/// Gives a slot to all that an agent must keep from one think to the next, and to nothing else.
void layOutMemory(Program& program, bool needsThinkTimes);

} // namespace sandtable::engine
