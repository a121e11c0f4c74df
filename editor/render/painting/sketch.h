#pragma once

#include "render/figure_painter.h"

namespace sandtable::render {

/// Plain boxes and hairlines, which cost a fraction of the real shapes.
void paintPlainly(QPainter& painter, const Scene& scene, const QList<StateId>& states, const std::vector<int>& arrows);
/// What is selected or active, in the same manner.
void paintPlainMarks(QPainter& painter, const Scene& scene);

} // namespace sandtable::render
