#include "render/map_painter.h"

#include "render/emblems.h"
#include "render/piece_painter.h"

#include <QPainter>

namespace sandtable::render {
namespace {

QColor terrainColor(const Terrain& terrain, const Theme& theme) {
    const QColor own(terrain.color);
    return mixed(own.isValid() ? own : QColor(Qt::gray), theme.canvas, theme.isDark ? 0.62 : 0.25);
}

QImage cellImage(const Map& map, const Theme& theme) {
    const std::vector<std::uint8_t> indices = terrainIndices(map);
    QImage image(indices.data(), map.width(), map.height(), map.width(), QImage::Format_Indexed8);
    QList<QRgb> colors;
    for (const Terrain& terrain : map.terrain)
        colors << terrainColor(terrain, theme).rgb();
    image = image.copy();
    image.setColorTable(colors);
    return image;
}

} // namespace

void MapPainter::paint(QPainter& painter, const MapScene& scene, const Theme& theme, const QTransform& view,
                       QSize size) {
    const double pixelRatio = painter.device()->devicePixelRatioF();
    const bool hasChanged = m_theme != &theme || m_map != scene.scenario.map;
    if (hasChanged) {
        m_map = scene.scenario.map;
        m_theme = &theme;
        m_cells = cellImage(m_map, theme);
    }
    if (hasChanged || m_view != view || m_terrain.size() != size * pixelRatio) {
        m_view = view;
        renderTerrain(theme, size, pixelRatio);
    }
    painter.drawImage(QPointF(), m_terrain);
    paintPieces(painter, scene, theme, view, size);
}

void MapPainter::renderTerrain(const Theme& theme, QSize size, double pixelRatio) {
    m_terrain = QImage(size * pixelRatio, QImage::Format_RGB32);
    m_terrain.setDevicePixelRatio(pixelRatio);
    m_terrain.fill(theme.canvas);
    QPainter painter(&m_terrain);
    const QTransform cells = QTransform::fromScale(m_map.scale, m_map.scale) * m_view;
    const QRect visible = cells.inverted().mapRect(QRectF({}, size)).toAlignedRect() & m_cells.rect();
    if (visible.isEmpty())
        return;
    painter.drawImage(cells.mapRect(QRectF(visible)), m_cells.copy(visible));
    constexpr double smallestMarked = 7;
    if (cells.m11() < smallestMarked)
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    for (int y = visible.top(); y <= visible.bottom(); ++y) {
        for (int x = visible.left(); x <= visible.right(); ++x) {
            const QRectF cell = cells.mapRect(QRectF(x, y, 1, 1));
            const Terrain& terrain = m_map.terrain.at(m_cells.pixelIndex(x, y));
            if ((x + y) % 2 == 0 && terrain.pattern == Pattern::None)
                painter.fillRect(cell, faded(theme.text, 0.025));
            painter.setPen(QPen(faded(theme.isDark ? Qt::white : Qt::black, 0.22), std::max(1.0, cell.width() / 18)));
            paintPattern(painter, terrain.pattern, cell);
        }
    }
}

QRectF boundsOf(const Map& map) {
    return {0, 0, map.width() * map.scale, map.height() * map.scale};
}

QTransform viewFitting(const Map& map, QSize size, double margin) {
    const QRectF bounds = boundsOf(map);
    const double zoom = std::min(std::max(size.width() - 2 * margin, 1.0) / bounds.width(),
                                 std::max(size.height() - 2 * margin, 1.0) / bounds.height());
    return {zoom, 0, 0, zoom, (size.width() - bounds.width() * zoom) / 2, (size.height() - bounds.height() * zoom) / 2};
}

double tokenRadius(double cellPixels) {
    return std::clamp(cellPixels * 0.58, 6.5, 26.0);
}

} // namespace sandtable::render
