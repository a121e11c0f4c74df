#pragma once

#include "compiler/problem.h"
#include "model/document.h"

namespace sandtable::edits {

/// What keeps the machine at this position from running after an edit, and did not before. For `commonId`,
/// the errors that the document's functions and curves have gained.
std::vector<Problem> newErrors(const Document& before, const Document& after, int machine);

} // namespace sandtable::edits
