#include "render/ghost_painter.h"

#include "base/lists.h"
#include "render/emblems.h"
#include "render/map_overlays.h"

#include <QPainter>

namespace sandtable::render {

void paintGhosts(QPainter& painter, const MapScene& scene, const sim::Simulation& earlier, const Theme& theme,
                 const QTransform& view) {
    const double radius = tokenRadius(scene.scenario.map.scale * view.m11());
    const std::vector<sim::Unit>& present = scene.simulation->world().units;
    const QRectF area = QRectF(painter.viewport()).adjusted(-radius, -radius, radius, radius);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setOpacity(0.6);
    for (int index = 0; index < countOf(earlier.world().units); ++index) {
        const sim::Unit& ghost = earlier.world().units[index];
        const QPointF at = view.map(drawnAt(scene, ghost));
        const bool hasTwin =
            index < countOf(present) && present[index].generation == ghost.generation && present[index].isAlive();
        if (!ghost.isAlive() || !area.contains(at) || (hasTwin && present[index].position == ghost.position))
            continue;
        const QColor color = teamColor(scene.scenario, ghost.team);
        painter.setPen(QPen(color, 1.2, Qt::DotLine));
        if (hasTwin)
            painter.drawLine(at, view.map(drawnAt(scene, present[index])));
        painter.setPen(QPen(theme.text, 1.5, Qt::DashLine));
        painter.setBrush(faded(color, 0.6));
        painter.drawEllipse(at, radius, radius);
        paintEmblem(painter, earlier.setup().kinds[ghost.kind].emblem,
                    {at - QPointF(radius, radius) * 0.6, at + QPointF(radius, radius) * 0.6});
    }
    painter.restore();
}

} // namespace sandtable::render
