#include "render/crowd_painter.h"

#include "render/emblems.h"
#include "render/map_overlays.h"

#include <QPainter>
#include <QtMath>

namespace sandtable::render {
namespace {

constexpr int mostTokens = 250;

/// Pictures of units, each drawn when it is first needed.
class Stamps {
public:
    /// Health is shown in this many steps, besides death.
    static constexpr int steps = 4;

    Stamps(const MapScene& scene, const Theme& theme, double radius, double pixelRatio)
        : m_setup(scene.simulation->setup()), m_theme(theme), m_radius(radius), m_pixelRatio(pixelRatio) {}

    int side() const { return 2 * qCeil(m_radius); }

    const QImage& of(const sim::Unit& unit) {
        const int health = unit.isAlive() ? std::clamp(qCeil(steps * unit.health / unit.maxHealth), 1, steps) : 0;
        QImage& image = m_images[(unit.team * m_setup.kinds.size() + unit.kind) * (steps + 1) + health];
        if (image.isNull())
            image = draw(unit, health);
        return image;
    }

private:
    /// The wounded grow pale, as a bar would be too small to see.
    QImage draw(const sim::Unit& unit, int health) const {
        constexpr double smallestWithEmblem = 5;
        QImage image(QSize(side(), side()) * m_pixelRatio, QImage::Format_ARGB32_Premultiplied);
        image.setDevicePixelRatio(m_pixelRatio);
        image.fill(Qt::transparent);
        QPainter painter(&image);
        painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
        painter.translate(side() / 2.0, side() / 2.0);
        painter.setPen(Qt::NoPen);
        painter.setBrush(health == 0
                             ? faded(m_theme.muted, 0.35)
                             : mixed(teamColor(m_setup.scenario, unit.team), Qt::white, 0.12 * (steps - health)));
        painter.drawEllipse(QPointF(), m_radius, m_radius);
        if (const double half = 0.75 * m_radius; m_radius >= smallestWithEmblem && health > 0)
            paintEmblem(painter, m_setup.kinds[unit.kind].emblem, {-half, -half, 2 * half, 2 * half});
        return image;
    }

    const sim::Setup& m_setup;
    const Theme& m_theme;
    double m_radius;
    double m_pixelRatio;
    QHash<qsizetype, QImage> m_images;
};

} // namespace

bool showsCrowd(const sim::World& world, const QTransform& view, QSize size) {
    const QRectF shown = view.inverted().mapRect(QRectF({}, size));
    int count = 0;
    return std::ranges::any_of(
        world.units, [&](const sim::Unit& unit) { return shown.contains(unit.position) && ++count > mostTokens; });
}

std::optional<Scenario> paintPlacedCrowd(QPainter& painter, const Scenario& scenario, const QTransform& view,
                                         QSize size) {
    const auto isShown = [&](const Piece& piece) {
        return piece.isAgent() && QRectF({}, size).contains(view.map(piece.at));
    };
    if (std::ranges::count_if(scenario.pieces, isShown) <= mostTokens)
        return std::nullopt;
    Scenario rest = scenario;
    rest.pieces = {};
    for (const Piece& piece : scenario.pieces)
        if (isShown(piece))
            painter.fillRect(QRect(view.map(piece.at).toPoint() - QPoint(1, 1), QSize(3, 3)),
                             teamColor(scenario, indexNamed(scenario.teams, piece.team)));
        else if (!piece.isAgent())
            rest.pieces << piece;
    return rest;
}

void paintCrowd(QPainter& painter, const MapScene& scene, const Theme& theme, const QTransform& view, QSize size) {
    const double cellPixels = scene.scenario.map.scale * view.m11();
    const double radius = std::clamp(0.46 * cellPixels, 1.5, tokenRadius(cellPixels));
    Stamps stamps(scene, theme, radius, painter.device()->devicePixelRatioF());
    const QRectF area = QRectF({}, size).adjusted(-radius, -radius, radius, radius);
    const QPoint half(stamps.side() / 2, stamps.side() / 2);
    painter.save();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform, false);
    // A unit that would be drawn on top of another adds nothing, and in a large crowd most would.
    constexpr int grain = 2;
    const int columns = qCeil(area.width()) / grain + 1;
    for (const bool isAlive : {false, true}) {
        std::vector<bool> isTaken(static_cast<std::size_t>(columns) * (qCeil(area.height()) / grain + 1));
        for (const sim::Unit& unit : scene.simulation->world().units) {
            if (unit.isAlive() != isAlive || unit.isBuilding || !isOnMap(scene, unit))
                continue;
            const QPointF at = view.map(drawnAt(scene, unit));
            if (!area.contains(at))
                continue;
            const QPointF within = (at - area.topLeft()) / grain;
            const int cell = static_cast<int>(within.y()) * columns + static_cast<int>(within.x());
            if (!isTaken[cell])
                painter.drawImage(at.toPoint() - half, stamps.of(unit));
            isTaken[cell] = true;
        }
    }
    QList<QLineF> hits;
    for (const Effect& effect : scene.effects)
        if (effect.kind == Effect::Kind::Hit && effect.showsAt(scene.simulation->now()))
            hits << view.map(QLineF(between(effect.from, effect.to, 0.3), between(effect.from, effect.to, 0.8)));
    painter.setPen(QPen(theme.live, 0));
    painter.drawLines(hits);
    painter.restore();
}

} // namespace sandtable::render
