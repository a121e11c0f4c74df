#pragma once

#include "cli/call.h"
#include "debug/trace_line.h"

namespace sandtable::cli {

/// As JSON or as text, and its warnings to standard error.
void printTraceLine(const Call& call, const TraceLine& line);

} // namespace sandtable::cli
