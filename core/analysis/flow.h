#pragma once

#include "engine/problem.h"
#include "engine/program.h"

namespace sandtable {

/// Warns of states that nothing leads to, and of those that nothing leads out of. Conditions are not looked at.
void checkFlow(const engine::Program& program, const Report& report);

} // namespace sandtable
