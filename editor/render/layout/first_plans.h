#pragma once

#include "render/layout/plan.h"

namespace sandtable::render {

/// The usual widths of text, long lists in columns, and Graphviz's own ranks.
Plan plainPlan(const Machine& machine, bool isDownwards, QSizeF pane);

/// Without Graphviz: the states of each level in rows, in their own order.
Diagram inRows(const Machine& machine, QSizeF pane);

/// The ranks and the order that the figure's states have now, with the present columns and widths.
Plan planLike(const Machine& machine, const Figure& figure);

} // namespace sandtable::render
