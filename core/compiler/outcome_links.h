#pragma once

#include "compiler/problem.h"
#include "compiler/program.h"

namespace sandtable::engine {

/// Gives each task its status and its cancelling, and finds which states can succeed or fail.
void linkOutcomes(Program& program, const Report& report);

/// Whether the state's children can give it this outcome.
bool childrenCanDecide(const Program& program, int state, bool isSuccess);

/// By state: whether anything could notice its outcome, so that it needs memory for one.
std::vector<bool> noticedOutcomes(const Program& program);

} // namespace sandtable::engine
