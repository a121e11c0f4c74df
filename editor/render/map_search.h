#pragma once

#include "render/theme.h"
#include "sim/context.h"

class QPainter;

namespace sandtable::render {

/// Shows how a unit found its way: the cells, jumps or waypoints that the search looked at, or its flow field. A run
/// keeps none of that, so the search is made again here, on any thread.
class PathSearch {
public:
    PathSearch(std::shared_ptr<const sim::Setup> fixed, const sim::Unit& unit);

    void paint(QPainter& painter, const Theme& theme, const QTransform& view, QSize size) const;

private:
    void paintCells(QPainter& painter, const QTransform& cells, QRect visible, QColor color) const;
    void paintJumps(QPainter& painter, const QTransform& cells, QRect visible) const;
    void paintField(QPainter& painter, const QTransform& cells, QRect visible) const;

    std::shared_ptr<const sim::Setup> m_setup;
    nav::Explored m_explored;
    std::vector<QPointF> m_waypoints;
    std::optional<nav::FlowField> m_field;
};

} // namespace sandtable::render
