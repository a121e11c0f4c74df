#pragma once

#include "render/figure.h"

namespace sandtable::test {

/// Any tree of any kinds with arrows between any two states: a chart need not be valid to be drawn.
Machine randomChart(int seed);

/// All that must never be seen in a diagram. It shares no geometry with the product.
QStringList faultsOf(const Machine& machine, const render::Figure& figure);

int crossingsIn(const render::Figure& figure);
int linesThroughLabelsIn(const render::Figure& figure);

} // namespace sandtable::test
