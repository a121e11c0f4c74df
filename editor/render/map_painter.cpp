#include "render/map_painter.h"

#include "render/emblems.h"
#include "render/map_overlays.h"
#include "render/piece_painter.h"

#include <QPainter>

namespace sandtable::render {
namespace {

/// In pixels. The terrain is kept in squares of this size, so panning draws only those that come into view.
constexpr int patchSide = 256;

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
    prepare(scene.scenario.map, theme, scene.scenario.map.scale * view.m11(), painter.device()->devicePixelRatioF());
    painter.fillRect(QRect({}, size), theme.canvas);
    const QPointF corner = view.map(QPointF());
    const QRectF shown = QRectF(-corner, size) & QRectF({}, QSizeF(m_cells.size()) * m_cellPixels);
    const QRect patches = QRectF(shown.topLeft() / patchSide, shown.size() / patchSide).toAlignedRect();
    if (m_patches.size() > 4 * patches.width() * patches.height() + 64)
        m_patches.clear();
    for (int y = patches.top(); y <= patches.bottom(); ++y) {
        for (int x = patches.left(); x <= patches.right(); ++x) {
            QImage& patch = m_patches[{x, y}];
            if (patch.isNull())
                patch = renderPatch({x, y});
            painter.drawImage(corner.toPoint() + QPoint(x, y) * patchSide, patch);
        }
    }
    if (const int agent = scene.simulation && scene.showsSearch ? followedAgentOf(scene) : engine::none;
        agent != engine::none)
        if (const sim::World& world = scene.simulation->world(); world.agents[agent].unit != engine::none)
            m_search.paint(painter, world, world.agents[agent].unit, theme, view, size);
    paintPieces(painter, scene, theme, view, size);
}

void MapPainter::prepare(const Map& map, const Theme& theme, double cellPixels, double pixelRatio) {
    if (m_theme != &theme || m_map != map) {
        if (m_map.art != map.art || m_cells.size() != QSize(map.width(), map.height()))
            m_art = MapArt(map.art, {map.width(), map.height()});
        m_map = map;
        m_theme = &theme;
        m_cells = cellImage(map, theme);
    } else if (m_cellPixels == cellPixels && m_pixelRatio == pixelRatio) {
        return;
    }
    m_cellPixels = cellPixels;
    m_pixelRatio = pixelRatio;
    m_patches.clear();
    m_stamps.clear();
}

/// What is drawn over a cell's colour. Over tile art, that is a hatching on the cells that block.
const QImage& MapPainter::stampOf(int index) {
    QImage& stamp = m_stamps[index];
    if (!stamp.isNull())
        return stamp;
    const Terrain& terrain = m_map.terrain.at(index);
    const int side = std::min(512, qCeil(m_cellPixels * m_pixelRatio));
    stamp = QImage(side, side, QImage::Format_ARGB32_Premultiplied);
    stamp.fill(!m_art.isEmpty() && terrain.blocked ? faded(Qt::black, 0.22) : QColor(Qt::transparent));
    QPainter painter(&stamp);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(faded(m_theme->isDark ? Qt::white : Qt::black, 0.22), std::max(m_pixelRatio, side / 18.0)));
    paintPattern(painter, !m_art.isEmpty() && terrain.blocked ? Pattern::Stripes : terrain.pattern, stamp.rect());
    return stamp;
}

QImage MapPainter::renderPatch(QPoint patch) {
    const int side = qCeil(patchSide * m_pixelRatio);
    QImage image(side, side, QImage::Format_RGB32);
    image.setDevicePixelRatio(m_pixelRatio);
    image.fill(m_theme->canvas);
    QPainter painter(&image);
    painter.translate(-QPointF(patch) * patchSide);
    painter.scale(m_cellPixels, m_cellPixels);
    const QRect cells =
        painter.transform().inverted().mapRect(QRectF(0, 0, patchSide + 1, patchSide + 1)).toAlignedRect() &
        m_cells.rect();
    painter.setClipRect(QRectF(m_cells.rect()));
    painter.drawImage(QRectF(cells), m_cells.copy(cells));
    if (!m_art.isEmpty())
        m_art.paint(painter, cells);
    constexpr double smallestMarked = 7;
    for (int y = cells.top(); y <= cells.bottom() && m_cellPixels >= smallestMarked; ++y) {
        for (int x = cells.left(); x <= cells.right(); ++x) {
            const int index = m_cells.pixelIndex(x, y);
            if (const Terrain& terrain = m_map.terrain.at(index); terrain.pattern != Pattern::None || terrain.blocked)
                painter.drawImage(QRectF(x, y, 1, 1), stampOf(index));
            else if ((x + y) % 2 == 0 && m_art.isEmpty())
                painter.fillRect(QRectF(x, y, 1, 1), faded(m_theme->text, 0.025));
        }
    }
    return image;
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
    return std::clamp(cellPixels * 0.46, 7.0, 26.0);
}

} // namespace sandtable::render
