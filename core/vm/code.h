#pragma once

#include "compiler/rules/lower.h"
#include "vm/bytecode.h"

namespace sandtable::engine {

/// One of a program's bytecodes, with registers of its own. The bytecode is made once, and shared by all threads.
struct Code {
    /// Leaves the marks for the log.
    static Code quick(const Program& program);
    /// Leaves the marks for reasons too, and has the debugger's functions. It is not optimised.
    static Code forDebugging(const Program& program);
    /// See ir::lowerWatch().
    static Code watching(const Program& program, const Instruction& expression, ir::Frame frame);

    /// Empty if the function has nothing to do.
    Bytecode::Entry entry(ir::Role role, int subject = none) const;

    const Bytecode* bytecode = nullptr;
    std::vector<Value> registers;
    std::vector<const Operation*> returns; ///< Room for the deepest calls, above a null.
};

} // namespace sandtable::engine
