#pragma once

#include "compiler/problem.h"
#include "vocabulary/scope.h"

namespace sandtable::engine {

/// Reports what is wrong with a machine's declarations, states and transitions, leaving their expressions aside.
void validate(const MachineScope& scope, const Report& report);

/// Whether a history's `initial` is a state that it may go to.
bool isValidDefault(const Machine& machine, StateId history);

/// All that share the one set of names which a machine's expressions see.
QStringList declaredNames(const Machine& machine);

/// Why a function of the scope cannot be worked out, whatever the names in it; or nothing if it can.
QString explainBadFunction(const MachineScope& scope, int function);
QString explainBadCurve(const Curve& curve);

/// The part of validate() that is about outcomes, sequences, `resume` and claims.
void validateTasks(const Machine& machine, const Report& report);

} // namespace sandtable::engine
