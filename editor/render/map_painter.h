#pragma once

#include "debug/why/why.h"
#include "render/map_art.h"
#include "render/map_search.h"
#include "sim/simulation.h"

#include <QImage>
#include <QTransform>

class QPainter;

namespace sandtable::render {

/// Something that shows on the map for a moment.
struct Effect {
    enum class Kind { Hit, Speech };

    Kind kind = Kind::Hit;
    int agent = engine::none; ///< Who speaks.
    QPointF from;
    QPointF to;
    QString text;
    Milliseconds time = 0;

    bool showsAt(Milliseconds now) const { return now >= time && now - time <= (kind == Kind::Hit ? 200 : 3000); }
};

struct MapScene {
    const Document& document;
    const Scenario& scenario;
    const sim::Simulation* simulation = nullptr; ///< Without one, pieces are drawn where they start.
    double blend = 1;                            ///< How far units are from their last position to this one.
    int followed = engine::none;                 ///< A piece, by position: its path, target and radii are drawn.
    std::span<const Effect> effects;
    int followedAgent = engine::none; ///< In place of `followed`, for one that is no piece, such as a placed tower.
    const PathSearch* pathSearch = nullptr; ///< How the followed unit found its path.
    QList<debug::Search> searches;          ///< The followed agent's.
};

/// Draws a scenario through `view`, which takes world units to pixels. It keeps the terrain as an image.
class MapPainter {
public:
    /// Gives the same for as long as the map's art is the same. Null draws none.
    using ArtSource = std::function<std::shared_ptr<MapArt>(const Map&)>;

    /// Without a source, it decodes the art itself.
    explicit MapPainter(ArtSource source = {}) : m_artSource(std::move(source)) {}

    void paint(QPainter& painter, const MapScene& scene, const Theme& theme, const QTransform& view, QSize size);

private:
    void prepare(const Map& map, const Theme& theme, double cellPixels, double pixelRatio);
    std::shared_ptr<MapArt> artOf(const Map& map) const;
    bool hasArt() const { return m_art && !m_art->isEmpty(); }
    const QImage& stampOf(int index);
    int terrainAt(int x, int y) const { return m_terrainOfSymbol[m_map.rows[y][x].unicode()]; }
    QImage cellImage(QRect cells, int stride) const;
    QImage renderPatch(QPoint patch);

    Map m_map;
    const Theme* m_theme = nullptr;
    double m_cellPixels = 0;
    double m_pixelRatio = 1;
    std::vector<std::uint8_t> m_terrainOfSymbol;
    QList<QRgb> m_colors; ///< By terrain.
    ArtSource m_artSource;
    std::shared_ptr<MapArt> m_art;
    QHash<int, QImage> m_stamps; ///< By terrain.
    QHash<QPoint, QImage> m_patches;
};

QRectF boundsOf(const Map& map);
/// The view that shows a whole map in the middle of an area.
QTransform viewFitting(const Map& map, QSize size, double margin);
/// In pixels, for cells that are drawn this many pixels wide.
double tokenRadius(double cellPixels);

} // namespace sandtable::render
