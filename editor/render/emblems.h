#pragma once

#include "model/scenario.h"

class QPainter;
class QRectF;

namespace sandtable::render {

/// As the data of an SVG path, on a 24 × 24 grid.
const char* strokesOf(Emblem emblem);

/// In white, to stand on a team's colour.
void paintEmblem(QPainter& painter, Emblem emblem, const QRectF& rect);

/// Fills a cell with a terrain's mark, in the painter's pen.
void paintPattern(QPainter& painter, Pattern pattern, const QRectF& cell);

} // namespace sandtable::render
