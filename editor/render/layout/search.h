#pragma once

#include "render/auto_layout.h"

namespace sandtable::render {

/// The best diagram that is found by trying one change of plan after another. It leaves the comments alone.
Diagram searchLayouts(const Machine& machine, layout::Graphviz& graphviz, const LayoutAim& aim);

} // namespace sandtable::render
