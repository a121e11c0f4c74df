#pragma once

#include "analysis/behaviour/versions.h"

#include <atomic>

namespace sandtable::behaviour {

/// Whether the two do the same as they start, and go on doing so from any moment at which their memories agree. If
/// not, they may be alike all the same.
bool provesAlike(const Versions& versions, int timeLimitMs, const std::atomic<bool>* cancelled);

} // namespace sandtable::behaviour
