#pragma once

#include "analysis/behaviour/versions.h"
#include "analysis/proofs.h"

namespace sandtable::behaviour {

/// Whether the two do the same as they start, and go on doing so from any moment at which their memories agree. If
/// not, they may be alike all the same.
bool provesAlike(const Versions& versions, const ProofOptions& options);

} // namespace sandtable::behaviour
