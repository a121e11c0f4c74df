#pragma once

#include <QHash>
#include <QList>
#include <QRgb>

namespace sandtable::animation {

struct Palette {
    QList<QRgb> colors;
    QHash<QRgb, int> indices; ///< For each colour that was asked for: the nearest of those.
};

/// At most `size` of the colours, which come with how many pixels have them. Those of large areas are kept exactly.
Palette paletteFor(const QHash<QRgb, int>& counts, int size);

} // namespace sandtable::animation
