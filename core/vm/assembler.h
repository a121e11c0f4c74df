#pragma once

#include "compiler/rules/lower.h"
#include "vm/bytecode.h"

namespace sandtable::engine {

Bytecode assemble(const ir::Module& module);
/// For code that no pass is to change. Each function's IR is dropped as soon as it is assembled.
Bytecode lowerAndAssemble(const Program& program, ir::Options options, ir::Extras extras = {});

} // namespace sandtable::engine
