#pragma once

#include "render/figure.h"

namespace sandtable::render {

/// The size that diagrams are made for, where no view is known.
inline constexpr QSizeF usualPane{1000, 700};

/// How far to move each box so that none overlaps another. Those at the top left stay, and the rest keep their order.
QList<QPointF> shiftsThatPart(const QList<QRectF>& boxes);

/// Rectangles that cover all that a figure draws.
QList<QRectF> areasTakenIn(const Figure& figure);

/// The place at the rim of what is taken, for the one of these sizes with which the whole is largest in the pane.
QRectF spareRoom(const QList<QRectF>& taken, const QList<QSizeF>& sizes, QSizeF pane = usualPane);

} // namespace sandtable::render
