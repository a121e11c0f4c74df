#pragma once

#include "compiler/problem.h"
#include "model/document.h"

/// Warnings that the designer means to keep. They are known by names, so they outlast saving and most edits.
namespace sandtable {

/// What to append to `document.accepted`.
Acceptance acceptanceOf(const Document& document, const Problem& warning, const QString& reason);

/// The position in `document.accepted` of the entry for a problem, or -1. An error has none.
int acceptanceFor(const Document& document, const Problem& problem);

} // namespace sandtable
