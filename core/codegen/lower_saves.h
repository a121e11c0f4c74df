#pragma once

#include "codegen/builder.h"

namespace sandtable::codegen {

/// Where a parameter's default is kept if it is a position, unit or army, to tell it from an override.
Expr defaultOf(Builder& build, int parameter);

/// Defines `store` and `restore`, once all fields are known. `lookUps` ask the host for what first values name, and
/// `settle` lets the choices fire that have been entered.
void lowerSaves(Builder& build, const Block& lookUps, const Block& settle);

} // namespace sandtable::codegen
