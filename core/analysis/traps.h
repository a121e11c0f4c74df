#pragma once

#include "compiler/problem.h"
#include "compiler/program.h"

namespace sandtable {

/// Warns of outcomes, tasks and steps that will not do what they seem to. The program must be free of errors.
void checkTraps(const engine::Program& program, const Report& report);

} // namespace sandtable
