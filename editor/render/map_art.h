#pragma once

#include "model/tile_art.h"
#include "model/tile_rows.h"

#include <QColor>
#include <QHash>
#include <QImage>
#include <QMap>

class QPainter;

namespace sandtable::render {

/// A map's tile art, decoded and ready to draw.
class MapArt {
public:
    /// `size` is the map's, in cells.
    MapArt(const TileArt& art, QSize size);

    bool isEmpty() const { return m_layers.empty(); }
    /// Ahead of the paint() that would need it.
    void drawOverview();
    /// The painter's units are cells.
    void paint(QPainter& painter, QRect cells);

private:
    struct Picture {
        QImage image;
        QRectF box; ///< From its cell's top left corner.
    };
    struct Layer {
        TileLayer source;
        QImage image;
        std::vector<IndexedRow> rows;
    };

    const Picture& tile(std::uint32_t number);
    int overviewCell() const;
    void paintImage(QPainter& painter, const Layer& layer) const;
    void paintRows(QPainter& painter, const Layer& layer, QRect cells);
    void paintSprites(QPainter& painter, const TileLayer& layer, QRect cells);
    void paintTiles(QPainter& painter, QRect cells);

    QSize m_size;
    QSize m_cell;
    QColor m_background;
    int m_overhang = 0; ///< In cells: how far a large or shifted tile can reach beyond its own.
    std::vector<Layer> m_layers;
    QMap<int, std::pair<TileSheet, QImage>> m_sheets; ///< By their first tile.
    QHash<std::uint32_t, Picture> m_tiles;
    QImage m_overview; ///< The whole map, for when its tiles are only a few pixels wide.
};

} // namespace sandtable::render
