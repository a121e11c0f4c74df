#pragma once

#include "debug/trail.h"
#include "render/theme.h"

class QPainter;

namespace sandtable::render {

/// Whether it has a variable that is a position.
bool hasPositions(const engine::Program& program);

/// The curves that it applies to the x of such a variable.
QList<Curve> curvesOverX(const engine::Program& program);

/// Each position variable as a dot, with a trail in the colours of the states that it was in. Behind them lies each
/// curve that the machine applies to such a variable's x. As in a curve's own graph, y points up.
void paintPositions(QPainter& painter, const QRectF& area, const engine::Program& program, const debug::Trail& trail,
                    const Theme& theme);

} // namespace sandtable::render
