#pragma once

#include "layout/layout.h"

/// Two ways to bring a long flow into a shape that fits a pane.
namespace sandtable::layout {

/// Ranks that run to and fro over `length` of them, for Graphviz to arrange again.
QList<int> zigzagged(const QList<int>& ranks, int length);

/// Cuts an arrangement between its ranks into this many stretches, and lays them side by side, every other one
/// backwards. Links between two stretches lose their curves.
Arrangement wrappedInto(int stretches, const Level& level, Arrangement arrangement);

/// How many stretches would come nearest to the pane's shape.
int stretchesFor(QSizeF pane, const Level& level, const Arrangement& arrangement);

Arrangement mirrored(const Level& level, Arrangement arrangement, bool alongFlow, bool acrossFlow);

} // namespace sandtable::layout
