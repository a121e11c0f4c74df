#pragma once

#include "expr/syntax.h"

namespace sandtable::expr {

/// Parses up to each mistake, and goes on at the next name. A text without mistakes gives its one tree.
std::vector<Node> parseLeniently(const QString& source, bool isStatement);

} // namespace sandtable::expr
