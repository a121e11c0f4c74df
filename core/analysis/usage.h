#pragma once

#include "compiler/problem.h"
#include "model/document_index.h"

namespace sandtable {

/// Warns of declarations that nothing uses, events that nothing waits for, and names that are on no map.
void checkUsage(const DocumentIndex& index, const Report& report);
/// The same for the document's own functions and curves. The report is about commonOf().
void checkCommonUsage(const DocumentIndex& index, const Report& report);
/// Warns of names that are on no map, and that a state or a piece gives to a machine's parameter.
void checkGivenNames(const DocumentIndex& index, std::vector<Problem>& problems);

} // namespace sandtable
