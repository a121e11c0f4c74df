#pragma once

#include "formats/maps/tiled_element.h"
#include "model/scenario.h"

#include <QSizeF>

namespace sandtable::tiled {

/// How the pixels of an object layer become cells.
struct Frame {
    QPointF offset; ///< In pixels.
    QSizeF cell;
};

/// Points, tiles and texts are places, lines are routes, and closed shapes are zones. The piece has the object's
/// name or class, if any. Throws Error.
Piece pieceFrom(const Element& object, const Frame& frame, QStringList& notices);

} // namespace sandtable::tiled
