#include "render/map_search.h"

#include "sim/movement.h"
#include "sim/routes.h"

#include <QPainter>

namespace sandtable::render {

PathSearch::PathSearch(std::shared_ptr<const sim::Setup> fixed, const sim::Unit& unit) : m_setup(std::move(fixed)) {
    const sim::Setup& setup = *m_setup;
    const QPointF from = unit.origin / setup.cell();
    const QPointF to = unit.goal / setup.cell();
    nav::PathFinder finder(setup.grid, &m_explored);
    if (sim::movesOnGrid(setup, unit)) {
        finder.fewestSteps(nav::cellAt(from), nav::cellAt(to));
    } else if (sim::followsFlowField(setup, unit)) {
        m_field.emplace(setup.grid, nav::cellAt(to));
    } else if (unit.graph == engine::none || unit.order.task == sim::Task::Flow) {
        finder.path(from, to);
    } else {
        const QList<QPointF> points = setup.piece(unit.graph).allPoints();
        for (const int point : setup.graphs.at(unit.graph).path(setup.grid, from, to).explored)
            m_waypoints.push_back(points[point]);
    }
}

void PathSearch::paintCells(QPainter& painter, const QTransform& cells, QRect visible, QColor color) const {
    // Small cells are drawn in blocks, each like its first.
    const int stride = static_cast<int>(std::ceil(4 / cells.m11()));
    const double gap = cells.m11() > 6 ? 1 : 0;
    for (int y = visible.top() / stride * stride; y <= visible.bottom(); y += stride)
        for (int x = visible.left() / stride * stride; x <= visible.right(); x += stride)
            if (m_explored.cells[m_setup->grid.indexOf({x, y})])
                painter.fillRect(cells.mapRect(QRectF(x, y, stride, stride)).adjusted(gap, gap, -gap, -gap), color);
}

void PathSearch::paintJumps(QPainter& painter, const QTransform& cells, QRect visible) const {
    QList<QLineF> lines;
    for (const QLine jump : m_explored.jumps)
        if (QRect::span(jump.p1(), jump.p2()).intersects(visible))
            lines << cells.map(QLineF(nav::middleOf(jump.p1()), nav::middleOf(jump.p2())));
    painter.drawLines(lines);
}

void PathSearch::paintField(QPainter& painter, const QTransform& cells, QRect visible) const {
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

void PathSearch::paint(QPainter& painter, const Theme& theme, const QTransform& view, QSize size) const {
    const QTransform cells = QTransform::fromScale(m_setup->cell(), m_setup->cell()) * view;
    const QRect visible = cells.inverted().mapRect(QRectF({}, size)).toAlignedRect() &
                          QRect(0, 0, m_setup->grid.width(), m_setup->grid.height());
    painter.save();
    paintCells(painter, cells, visible, faded(theme.accent, 0.22));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(faded(theme.accent, 0.6), 1.2));
    painter.setBrush(faded(theme.accent, 0.3));
    for (const QPointF point : m_waypoints)
        painter.drawEllipse(view.map(point), 9, 9);
    paintJumps(painter, cells, visible);
    paintField(painter, cells, visible);
    painter.restore();
}

} // namespace sandtable::render
