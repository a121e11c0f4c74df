#include "render/map_search.h"

#include "sim/movement.h"

#include <QPainter>

namespace sandtable::render {

void SearchOverlay::search(const sim::Unit& unit) {
    const sim::Setup& setup = *m_setup;
    const QPointF from = unit.origin / setup.cell();
    const QPointF to = unit.goal / setup.cell();
    m_waypoints.clear();
    m_field.reset();
    nav::PathFinder finder(setup.grid);
    if (sim::movesOnGrid(setup, unit)) {
        finder.fewestSteps(nav::cellAt(from), nav::cellAt(to));
    } else if (unit.order.task == sim::Task::Flow) {
        m_field.emplace(setup.grid, nav::cellAt(to));
    } else if (unit.graph == engine::none) {
        finder.path(from, to);
    } else {
        const QList<QPointF> points = setup.piece(unit.graph).allPoints();
        for (const int point : setup.graphs.at(unit.graph).path(setup.grid, from, to).explored)
            m_waypoints.push_back(points[point]);
    }
    m_cells = finder.explored();
}

void SearchOverlay::paintField(QPainter& painter, const QTransform& cells, QRect visible) const {
    // Arrows are thinned out to stay readable.
    const int stride = static_cast<int>(std::ceil(16 / cells.m11()));
    QList<QLineF> lines;
    for (int y = visible.top() / stride * stride; m_field && y <= visible.bottom(); y += stride) {
        for (int x = visible.left() / stride * stride; x <= visible.right(); x += stride) {
            const QPointF ahead = unitVector(m_field->stepAt({x, y})) * 5;
            const QPointF middle = cells.map(nav::middleOf({x, y}));
            if (!ahead.isNull())
                lines << QLineF(middle - ahead, middle + ahead)
                      << QLineF(middle + perpendicular(ahead) / 2, middle + ahead)
                      << QLineF(middle - perpendicular(ahead) / 2, middle + ahead);
        }
    }
    painter.drawLines(lines);
}

void SearchOverlay::paint(QPainter& painter, const sim::World& world, int index, const Theme& theme,
                          const QTransform& view, QSize size) {
    const sim::Unit& unit = world.units[index];
    if (world.paths[index].empty())
        return;
    const std::tuple searched{unit.origin, unit.goal, unit.order.task == sim::Task::Flow, index};
    if (m_setup != world.setup || m_searched != searched) {
        m_setup = world.setup;
        m_searched = searched;
        search(unit);
    }
    const QTransform cells = QTransform::fromScale(m_setup->cell(), m_setup->cell()) * view;
    const QRect visible = cells.inverted().mapRect(QRectF({}, size)).toAlignedRect() &
                          QRect(0, 0, m_setup->grid.width(), m_setup->grid.height());
    const double gap = cells.m11() > 6 ? 1 : 0;
    painter.save();
    for (const QPoint cell : m_cells)
        if (visible.contains(cell))
            painter.fillRect(cells.mapRect(QRectF(cell, QSizeF(1, 1))).adjusted(gap, gap, -gap, -gap),
                             faded(theme.accent, 0.22));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(faded(theme.accent, 0.6), 1.2));
    painter.setBrush(faded(theme.accent, 0.3));
    for (const QPointF point : m_waypoints)
        painter.drawEllipse(view.map(point), 9, 9);
    paintField(painter, cells, visible);
    painter.restore();
}

} // namespace sandtable::render
