#pragma once

#include "compiler/problem.h"
#include "model/document.h"

namespace sandtable {

/// A warning for each conflict that a merge has left to settle.
std::vector<Problem> checkConflicts(const Document& document);

} // namespace sandtable
