#pragma once

#include "analysis/behaviour/verdict.h"
#include "analysis/behaviour/versions.h"
#include "analysis/proofs.h"

namespace sandtable::behaviour {

/// Has the solver go through all tables of one row, then of two, and so on, until the two versions part on one.
Verdict searchForParting(const Versions& versions, const ProofOptions& options);

} // namespace sandtable::behaviour
