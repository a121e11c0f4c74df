#include "render/map_painter.h"

#include "render/crowd_painter.h"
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

QSize sizeOf(const Map& map) {
    return {map.width(), map.height()};
}

/// Found by asking about a map of one cell of each, so that it goes by the same rule as a run.
std::vector<std::uint8_t> terrainOfSymbols(const Map& map) {
    QString symbols;
    for (const Terrain& terrain : map.terrain)
        symbols += terrain.symbol.front();
    const std::vector<std::uint8_t> indices = terrainIndices({.terrain = map.terrain, .rows = {symbols}});
    std::vector<std::uint8_t> bySymbol(1 << 16);
    for (int index = 0; index < symbols.size(); ++index)
        bySymbol[symbols.at(index).unicode()] = indices[index];
    return bySymbol;
}

} // namespace

void MapPainter::paint(QPainter& painter, const MapScene& scene, const Theme& theme, const QTransform& view,
                       QSize size) {
    prepare(scene.scenario.map, theme, scene.scenario.map.scale * view.m11(), painter.device()->devicePixelRatioF());
    painter.fillRect(QRect({}, size), theme.canvas);
    const QPointF corner = view.map(QPointF());
    const QRectF shown = QRectF(-corner, size) & QRectF({}, QSizeF(sizeOf(m_map)) * m_cellPixels);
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
    if (scene.pathSearch)
        scene.pathSearch->paint(painter, theme, view, size);
    if (const auto rest = scene.simulation ? std::nullopt : paintPlacedCrowd(painter, scene.scenario, view, size))
        paintPieces(painter, {scene.document, *rest}, theme, view, size);
    else
        paintPieces(painter, scene, theme, view, size);
}

std::shared_ptr<MapArt> MapPainter::artOf(const Map& map) const {
    if (m_artSource)
        return m_artSource(map);
    const bool isSame = m_art && m_map.art == map.art && sizeOf(m_map) == sizeOf(map);
    return isSame ? m_art : std::make_shared<MapArt>(map.art, sizeOf(map));
}

void MapPainter::prepare(const Map& map, const Theme& theme, double cellPixels, double pixelRatio) {
    if (std::shared_ptr<MapArt> art = artOf(map); art != m_art || m_theme != &theme || m_map != map) {
        m_art = std::move(art);
        m_map = map;
        m_theme = &theme;
        m_terrainOfSymbol = terrainOfSymbols(map);
        m_colors.clear();
        for (const Terrain& terrain : map.terrain)
            m_colors << terrainColor(terrain, theme).rgb();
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
    stamp.fill(hasArt() && terrain.blocked ? faded(Qt::black, 0.22) : QColor(Qt::transparent));
    QPainter painter(&stamp);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(faded(m_theme->isDark ? Qt::white : Qt::black, 0.22), std::max(m_pixelRatio, side / 18.0)));
    paintPattern(painter, hasArt() && terrain.blocked ? Pattern::Stripes : terrain.pattern, stamp.rect());
    return stamp;
}

/// A pixel for the first of each `stride` cells, across and down.
QImage MapPainter::cellImage(QRect cells, int stride) const {
    QImage image((cells.width() + stride - 1) / stride, (cells.height() + stride - 1) / stride, QImage::Format_RGB32);
    for (int y = 0; y < image.height(); ++y) {
        auto* line = reinterpret_cast<QRgb*>(image.scanLine(y));
        for (int x = 0; x < image.width(); ++x)
            line[x] = m_colors[terrainAt(cells.left() + x * stride, cells.top() + y * stride)];
    }
    return image;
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
        QRect({}, sizeOf(m_map));
    painter.setClipRect(QRectF({}, sizeOf(m_map)));
    // Most cells of a vast map fall between the pixels.
    const int stride = static_cast<int>(std::clamp(1 / (m_cellPixels * m_pixelRatio), 1.0, 1e4));
    painter.drawImage(QRectF(cells), cellImage(cells, stride));
    if (hasArt())
        m_art->paint(painter, cells);
    constexpr double smallestMarked = 7;
    for (int y = cells.top(); y <= cells.bottom() && m_cellPixels >= smallestMarked; ++y) {
        for (int x = cells.left(); x <= cells.right(); ++x) {
            const int index = terrainAt(x, y);
            if (const Terrain& terrain = m_map.terrain.at(index); terrain.pattern != Pattern::None || terrain.blocked)
                painter.drawImage(QRectF(x, y, 1, 1), stampOf(index));
            else if ((x + y) % 2 == 0 && !hasArt())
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
