#pragma once

#include "design_document/markup/html.h"
#include "design_document/markup/palette.h"
#include "render/theme.h"

#include <functional>

class QPainter;

namespace sandtable::design {

/// An element of SVG, and the area that it covers.
struct Stroke {
    Html markup;
    QRectF bounds;
};

/// Runs one of the window's painters in both themes, and gives what it draws as SVG that follows the reader's theme.
/// Unlike QSvgGenerator's, it is short and has no styles of its own. Clipping is ignored.
std::vector<Stroke> recordStrokes(Palette& palette, const std::function<void(QPainter&, const render::Theme&)>& paint);
/// The same in one piece.
Html recordSvg(Palette& palette, const std::function<void(QPainter&, const render::Theme&)>& paint);

/// An `image` that holds its pixels.
Html svgImage(const QImage& image, const QRectF& rect, const QString& classes = {});

} // namespace sandtable::design
