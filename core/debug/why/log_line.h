#pragma once

#include "sim/debuggee.h"

namespace sandtable::debug {

/// What a log says of one of the debuggee's own happenings; empty for those that it leaves out. A change of state
/// comes with the names of the transitions that made it: "Patrol → Attack (Sees the player)".
QString logLine(const sim::Debuggee& debuggee, const sim::Happening& happening);

} // namespace sandtable::debug
