#pragma once

#include "compiler/ir/ir.h"

namespace sandtable::codegen {

/// An operation without an answer, such as infinity minus infinity, gives 0. Exports check for that only where the
/// operands' bounds allow it. A parameter, variable or answer of the host may be any number, or infinite.
bool mayHaveNoAnswer(const ir::Expr& node);

} // namespace sandtable::codegen
