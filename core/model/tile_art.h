#pragma once

#include <QPointF>
#include <QStringList>

#include <span>
#include <vector>

namespace sandtable {

/// A picture that is cut into tiles. Images are kept in the document, as base64, so that it stays one file.
struct TileSheet {
    int first = 1;     ///< The number of its first tile.
    int tileWidth = 0; ///< 0 makes the whole image one tile.
    int tileHeight = 0;
    int margin = 0;
    int spacing = 0;
    QPointF offset;
    QString transparent; ///< A colour that is left out.
    QString image;

    bool operator==(const TileSheet&) const = default;
};

/// Rows of tiles, or else one image.
struct TileLayer {
    QString name;
    double opacity = 1;
    QPointF offset;
    QStringList rows; ///< See packTiles().
    QString image;
    bool blocks = false; ///< Whether its tiles have been made walls. The terrain alone decides what blocks in a run.

    bool operator==(const TileLayer&) const = default;
};

/// What is drawn in place of a map's terrain. It has no effect on a run. Lengths are in pixels.
struct TileArt {
    /// A tile is a number, 0 for none, with these flags as Tiled sets them.
    static constexpr std::uint32_t flippedX = 1U << 31;
    static constexpr std::uint32_t flippedY = 1U << 30;
    static constexpr std::uint32_t transposed = 1U << 29;
    static constexpr std::uint32_t numberBits = (1U << 28) - 1;
    static constexpr int largestTile = 16'384;

    int cellWidth = 16;
    int cellHeight = 16;
    QList<TileLayer> layers; ///< The lowest first.
    QList<TileSheet> sheets;

    bool operator==(const TileArt&) const = default;
};

/// "7 3*0 12" is a 7, three empty cells and a 12. Empty cells at the end are left out.
QString packTiles(std::span<const std::uint32_t> tiles);
/// Always `width` tiles.
std::vector<std::uint32_t> unpackTiles(const QString& row, int width);

} // namespace sandtable
