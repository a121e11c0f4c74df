#pragma once

#include "app/designer.h"

/// Enters a document into a blank window with mouse and key events alone. The window's document is only read, to see
/// what is left to do. What these steps do not cover is left out, so the caller compares the result.
namespace sandtable::test {

/// Starts with File › New, or New without a map.
void buildDocument(Designer& designer, const Document& wanted);

/// Into the current machine, which is empty and shown in the inspector.
void buildMachine(Designer& designer, const Machine& wanted);

} // namespace sandtable::test
