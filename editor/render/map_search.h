#pragma once

#include "render/theme.h"
#include "sim/context.h"

class QPainter;

namespace sandtable::render {

/// Shows how a unit found its way: the cells or waypoints that the search looked at, or its flow field. A run keeps
/// none of that, so the search is made again here, once for each new path.
class SearchOverlay {
public:
    void paint(QPainter& painter, const sim::World& world, int unit, const Theme& theme, const QTransform& view,
               QSize size);

private:
    void search(const sim::Unit& unit);
    void paintField(QPainter& painter, const QTransform& cells, QRect visible) const;

    std::shared_ptr<const sim::Setup> m_setup;
    std::tuple<QPointF, QPointF, bool, int> m_searched;
    std::vector<QPoint> m_cells;
    std::vector<QPointF> m_waypoints;
    std::optional<nav::FlowField> m_field;
};

} // namespace sandtable::render
