#pragma once

#include "compiler/problem.h"
#include "model/document.h"

namespace sandtable {

/// The library that has the machine, function or curve in which a problem is. Empty for the document's own.
QString libraryOf(const Document& document, const Problem& problem);

/// Puts the libraries' own errors first, and lets the unknown names point to those, each once. Drops the warnings that
/// are a library's business: checking its file gives them.
void accountForLibraries(const Document& document, std::vector<Problem>& problems);

} // namespace sandtable
