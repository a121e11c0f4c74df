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
void drawSnapped(QPainter& painter, QPointF corner, const QImage& image) {
    constexpr double nudge = 1e-6; // An edge on half a pixel goes the same way for both neighbours.
    const QTransform toPixels = painter.deviceTransform();
    const QRectF exact = toPixels.mapRect(QRectF(corner, image.size()));
    const auto snapped = [](QPointF point) {
        return QPointF(std::round(point.x() + nudge), std::round(point.y() + nudge));
    };
    painter.drawImage(toPixels.inverted().mapRect(QRectF(snapped(exact.topLeft()), snapped(exact.bottomRight()))),
                      image);
}

} // namespace

MapArt::MapArt(const TileArt& art, QSize size) : m_size(size), m_cell(art.cellWidth, art.cellHeight) {
    ArtDecoder decoder;
    double reach = 0;
    double shift = 0;
    for (const TileSheet& sheet : art.sheets) {
        const QImage image = readyToDraw(decoder.decode(sheet.image), sheet.transparent);
        const QSize tile = sheet.tileWidth > 0 ? QSize(sheet.tileWidth, sheet.tileHeight) : image.size();
        reach = std::max(reach, std::max(tile.width(), tile.height()) + sheet.offset.manhattanLength());
        m_sheets[sheet.first] = {sheet, image};
    }
    for (const TileLayer& layer : visibleLayers(art).mid(0, mostLayers(size))) {
        Layer& decoded = m_layers.emplace_back(Layer{{{}, layer.offset}, layer.opacity});
        if (!layer.image.isEmpty())
            decoded.picture.image = readyToDraw(decoder.decode(layer.image));
        for (const QString& row : layer.rows.mid(0, size.height()))
            decoded.rows.push_back(unpackTiles(row, size.width()));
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
    picture.image = cut.mirrored((number & TileArt::flippedX) != 0, (number & TileArt::flippedY) != 0);
    // A tile stands on the bottom left corner of its cell.
    const int lacking = sheet.tileWidth > 0 ? sheet.tileHeight - rect.height() : 0;
    picture.offset = sheet.offset + QPointF(0, m_cell.height() - cut.height() - lacking);
    return picture;
}

void MapArt::paintTiles(QPainter& painter, QRect cells) {
    cells = cells.adjusted(-m_overhang, -m_overhang, m_overhang, m_overhang) & QRect({}, m_size);
    painter.save();
    painter.scale(1.0 / m_cell.width(), 1.0 / m_cell.height());
    for (const Layer& layer : m_layers) {
        painter.setOpacity(layer.opacity);
        painter.drawImage(layer.picture.offset, layer.picture.image);
        for (int y = cells.top(); y <= cells.bottom() && y < std::ssize(layer.rows); ++y) {
            stopIfCancelled();
            for (int x = cells.left(); x <= cells.right(); ++x) {
                if (layer.rows[y][x] == 0)
                    continue;
                const Picture& picture = tile(layer.rows[y][x]);
                const QPointF corner(QPoint(x * m_cell.width(), y * m_cell.height()));
                drawSnapped(painter, corner + layer.picture.offset + picture.offset, picture.image);
            }
        }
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
