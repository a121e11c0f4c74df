#pragma once

#include "render/figure_painter.h"
#include "render/versions/change_overlay.h"

namespace sandtable::render {

/// Over a figure that has been painted. Signs keep their size at any zoom. The change `chosen` stands out.
void paintChanges(QPainter& painter, const Scene& scene, const ChangeOverlay& overlay, const QRectF& visible,
                  int chosen);

} // namespace sandtable::render
