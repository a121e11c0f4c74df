#pragma once

#include <QPointF>
#include <QStringList>

#include <cstdint>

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
    int imageOf = 0; ///< In place of `image`: the `first` of an earlier sheet, whose image it shares.
    QPointF corner;  ///< Where in the image it begins.
    QPointF size;    ///< Of its tiles in a layer's rows, if they are not drawn at their own size.

    bool operator==(const TileSheet&) const = default;
};

/// A tile that lies anywhere, at any size.
struct Sprite {
    int tile = 0;
    QPointF at;       ///< Where the tile's top left corner is.
    QPointF size;     ///< A negative width or height mirrors it.
    double angle = 0; ///< Degrees clockwise around `at`.
    double opacity = 1;

    bool operator==(const Sprite&) const = default;
};

/// Rows of tiles with sprites over them, or else one image.
struct TileLayer {
    QString name;
    double opacity = 1;
    QPointF offset;
    QStringList rows; ///< See tile_rows.h.
    QString image;
    bool blocks = false;   ///< Whether its tiles have been made walls. The terrain alone decides what blocks in a run.
    bool isMask = false;   ///< Whether its rows only mark the cells that it can block, and are not drawn.
    bool repeatsX = false; ///< Whether its image is repeated across the map.
    bool repeatsY = false;
    QList<Sprite> sprites;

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
    QString background; ///< A colour beneath the layers.

    bool operator==(const TileArt&) const = default;
};

} // namespace sandtable
