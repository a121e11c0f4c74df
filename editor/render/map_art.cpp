#include "render/map_art.h"

#include "base/cancelling.h"
#include "render/art_images.h"

#include <QPainter>

namespace sandtable::render {
namespace {

QImage readyToDraw(const ArtImage& decoded, const QString& transparent = {}) {
    QImage image = decoded.image.convertToFormat(QImage::Format_ARGB32);
    if (const QColor color(transparent); color.isValid())
        for (int y = 0; y < image.height(); ++y)
            for (int x = 0; x < image.width(); ++x)
                if (image.pixel(x, y) == color.rgb())
                    image.setPixel(x, y, 0);
    return image.convertToFormat(QImage::Format_ARGB32_Premultiplied);
}

/// With its edges on whole pixels, so that no seam shows between neighbours at any zoom.
void drawSnapped(QPainter& painter, const QRectF& box, const QImage& image) {
    constexpr double nudge = 1e-6; // An edge on half a pixel goes the same way for both neighbours.
    const QTransform toPixels = painter.deviceTransform();
    const QRectF exact = toPixels.mapRect(box);
    const auto snapped = [](QPointF point) {
        return QPointF(std::round(point.x() + nudge), std::round(point.y() + nudge));
    };
    painter.drawImage(toPixels.inverted().mapRect(QRectF(snapped(exact.topLeft()), snapped(exact.bottomRight()))),
                      image);
}

QSizeF ownSizeOf(const TileSheet& sheet, QSize image) {
    return sheet.tileWidth > 0 ? QSize(sheet.tileWidth, sheet.tileHeight) : image;
}

QSizeF drawnSizeOf(const TileSheet& sheet, QSize image) {
    return sheet.size.isNull() ? ownSizeOf(sheet, image) : QSizeF(sheet.size.x(), sheet.size.y());
}

} // namespace

MapArt::MapArt(const TileArt& art, QSize size)
    : m_size(size), m_cell(art.cellWidth, art.cellHeight), m_background(art.background) {
    ArtDecoder decoder;
    double reach = 0;
    double shift = 0;
    for (const TileSheet& sheet : art.sheets) {
        const QImage image = sheet.imageOf != 0 ? m_sheets.value(sheet.imageOf).second
                                                : readyToDraw(decoder.decode(sheet.image), sheet.transparent);
        const QSizeF tile = drawnSizeOf(sheet, image.size());
        reach = std::max(reach, std::max(tile.width(), tile.height()) + sheet.offset.manhattanLength());
        m_sheets[sheet.first] = {sheet, image};
    }
    for (const TileLayer& layer : visibleLayers(art).mid(0, mostLayers(size))) {
        Layer& decoded = m_layers.emplace_back(Layer{layer});
        if (!layer.image.isEmpty())
            decoded.image = readyToDraw(decoder.decode(layer.image));
        for (const QString& row : layer.rows.mid(0, size.height()))
            decoded.rows.emplace_back(row, size.width());
        shift = std::max(shift, layer.rows.isEmpty() ? 0 : layer.offset.manhattanLength());
    }
    m_overhang = static_cast<int>(std::min(1e4, std::ceil((reach + shift) / std::min(art.cellWidth, art.cellHeight))));
}

const MapArt::Picture& MapArt::tile(std::uint32_t number) {
    if (const auto known = m_tiles.constFind(number); known != m_tiles.cend())
        return *known;
    Picture& picture = m_tiles[number];
    const int index = static_cast<int>(number & TileArt::numberBits);
    const auto after = std::as_const(m_sheets).upperBound(index);
    if (after == m_sheets.cbegin())
        return picture;
    const auto& [sheet, image] = *std::prev(after);
    const QRect rect = tileRect(sheet, image.size(), index);
    if (rect.isEmpty())
        return picture;
    QImage cut = image.copy(rect);
    if ((number & TileArt::transposed) != 0)
        cut = cut.transformed(QTransform(0, 1, 1, 0, 0, 0));
    const auto sign = [&](auto flip) { return (number & flip) != 0 ? -1 : 1; };
    picture.image = cut.transformed(QTransform::fromScale(sign(TileArt::flippedX), sign(TileArt::flippedY)));
    // A tile stands on the bottom left corner of its cell. One that its image cuts short keeps its top.
    const QSizeF own = ownSizeOf(sheet, image.size());
    const QSizeF whole = drawnSizeOf(sheet, image.size());
    QSizeF drawn(rect.width() * whole.width() / own.width(), rect.height() * whole.height() / own.height());
    const double lacking = whole.height() - drawn.height();
    if ((number & TileArt::transposed) != 0)
        drawn.transpose();
    picture.box = {sheet.offset + QPointF(0, m_cell.height() - drawn.height() - lacking), drawn};
    return picture;
}

void MapArt::paintImage(QPainter& painter, const Layer& layer) const {
    QRectF area(layer.source.offset, layer.image.size());
    if (layer.source.repeatsX)
        area = {0, area.top(), 1.0 * m_size.width() * m_cell.width(), area.height()};
    if (layer.source.repeatsY)
        area = {area.left(), 0, area.width(), 1.0 * m_size.height() * m_cell.height()};
    QBrush brush(layer.image);
    brush.setTransform(QTransform::fromTranslate(layer.source.offset.x(), layer.source.offset.y()));
    if (layer.source.repeatsX || layer.source.repeatsY)
        painter.fillRect(area, brush);
    else
        painter.drawImage(area, layer.image);
}

void MapArt::paintRows(QPainter& painter, const Layer& layer, QRect cells) {
    cells = cells.adjusted(-m_overhang, -m_overhang, m_overhang, m_overhang) & QRect({}, m_size);
    for (int y = cells.top(); y <= cells.bottom() && y < std::ssize(layer.rows); ++y) {
        stopIfCancelled();
        for (int x = cells.left(); x <= cells.right(); ++x) {
            const std::uint32_t number = layer.rows[y][x];
            if (number == 0)
                continue;
            const Picture& picture = tile(number);
            const QPointF corner(QPoint(x * m_cell.width(), y * m_cell.height()));
            drawSnapped(painter, picture.box.translated(corner + layer.source.offset), picture.image);
        }
    }
}

/// Their positions are in the map, whatever the layer's offset.
void MapArt::paintSprites(QPainter& painter, const TileLayer& layer, QRect cells) {
    const QRectF shown = QTransform::fromScale(m_cell.width(), m_cell.height()).mapRect(QRectF(cells));
    for (const Sprite& sprite : layer.sprites) {
        const double reach = sprite.size.manhattanLength();
        if (!shown.adjusted(-reach, -reach, reach, reach).contains(sprite.at))
            continue;
        stopIfCancelled();
        const QImage image = tile(sprite.tile | (sprite.size.x() < 0 ? TileArt::flippedX : 0) |
                                  (sprite.size.y() < 0 ? TileArt::flippedY : 0))
                                 .image;
        const QRectF box = QRectF(QPointF(), sprite.size).normalized();
        painter.setOpacity(layer.opacity * sprite.opacity);
        if (sprite.angle == 0) {
            drawSnapped(painter, box.translated(sprite.at), image);
            continue;
        }
        const QTransform upright = painter.transform();
        painter.translate(sprite.at);
        painter.rotate(sprite.angle);
        painter.drawImage(box, image);
        painter.setTransform(upright);
    }
}

void MapArt::paintTiles(QPainter& painter, QRect cells) {
    painter.save();
    if (m_background.isValid())
        painter.fillRect(QRectF(cells), m_background);
    painter.scale(1.0 / m_cell.width(), 1.0 / m_cell.height());
    for (const Layer& layer : m_layers) {
        painter.setOpacity(layer.source.opacity);
        if (!layer.image.isNull())
            paintImage(painter, layer);
        paintRows(painter, layer, cells);
        paintSprites(painter, layer.source, cells);
    }
    painter.restore();
}

/// In pixels.
int MapArt::overviewCell() const {
    return std::clamp(4096 / std::max(m_size.width(), m_size.height()), 1, 6);
}

void MapArt::drawOverview() {
    m_overview = QImage(m_size * overviewCell(), QImage::Format_ARGB32_Premultiplied);
    m_overview.fill(Qt::transparent);
    QPainter into(&m_overview);
    into.scale(overviewCell(), overviewCell());
    paintTiles(into, {{}, m_size});
}

void MapArt::paint(QPainter& painter, QRect cells) {
    // Of smaller tiles, too many are in view to draw one by one.
    constexpr int smallestTile = 4;
    if (painter.deviceTransform().m11() > std::max(overviewCell(), smallestTile)) {
        paintTiles(painter, cells);
        return;
    }
    if (m_overview.isNull())
        drawOverview();
    painter.drawImage(QRectF({}, m_size), m_overview);
}

} // namespace sandtable::render
