#pragma once

#include "vocabulary/scope.h"

namespace sandtable::edits {

/// What becomes of an unknown name that is called with one number and gives one.
enum class NumberCall { Curve, Function };

/// As declareUnknownNames(), and a name that is called with arguments becomes a function or a curve. In commonOf(),
/// which has no inputs, any other name becomes a parameter of the function at `site`.
void declareUnknown(Machine& machine, const Site& site, const Checked& checked, const MachineScope& scope,
                    const QString& only = {}, NumberCall numberCall = NumberCall::Curve);

} // namespace sandtable::edits
