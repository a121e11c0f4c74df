#pragma once

#include "compiler/program.h"

/// An operation without an answer, such as infinity minus infinity, gives 0. Exports check for that only where the
/// operands' bounds allow it. A parameter, variable or answer of the host may be any number, or infinite.
namespace sandtable::codegen {

/// For `+ - * / %` on two nodes of the program's code.
bool mayHaveNoAnswer(const engine::Program& program, expr::Operator operation, int first, int second);
/// For `random` between two nodes.
bool mayHaveNoRandomAnswer(const engine::Program& program, int low, int high);

} // namespace sandtable::codegen
