#pragma once

#include "compiler/problem.h"
#include "vocabulary/scope.h"

namespace sandtable::engine {

/// Reports what is wrong with a machine's declarations, states and transitions, leaving their expressions aside.
void validate(const MachineScope& scope, const Report& report);

/// Whether a history's `initial` is a state that it may go to.
bool isValidDefault(const Machine& machine, StateId history);

} // namespace sandtable::engine
