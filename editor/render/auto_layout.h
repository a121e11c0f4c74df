#pragma once

#include "layout/layout.h"
#include "model/machine.h"

namespace sandtable::render {

/// Lays a machine out afresh, level by level and children first, in the direction that its diagram names. Colours
/// and folds stay. Throws Error.
Diagram layOut(const Machine& machine, layout::Graphviz& graphviz);

/// Rearranges some siblings, and what is inside them, around their present middle. Everything else stays.
Diagram layOutAmong(const Machine& machine, const QList<StateId>& states, layout::Graphviz& graphviz);

/// Whether a machine has states, but no position for any of them.
bool needsLayout(const Machine& machine);

} // namespace sandtable::render
