#pragma once

#include "render/figure.h"

namespace sandtable::render {

/// One end of a stretch of an arrow: a point, or else anywhere on a state.
struct Terminal {
    QPointF point;
    const Outline* outline = nullptr;

    QPointF facing(QPointF other) const;
};

/// What one arrow must go round: other states, and the text of those that it runs inside.
class Obstacles {
public:
    Obstacles(const Figure& figure, const Machine& machine, const ArrowShape& arrow)
        : m_figure(figure), m_machine(machine), m_arrow(arrow) {}

    /// Whether any but its own ends lies in the area.
    bool cover(const QRectF& area) const;
    /// For a path that runs from outline to outline.
    bool block(const QPolygonF& path) const;
    /// The corners of the shortest way. None if the straight one is free, or if none is found.
    QList<QPointF> detour(const Terminal& from, const Terminal& to) const;

private:
    enum class Ends { Whole, Cores, Without };

    std::vector<QRectF> in(const QRectF& area, Ends ends) const;
    bool isPassable(StateId state) const;

    const Figure& m_figure;
    const Machine& m_machine;
    const ArrowShape& m_arrow;
};

} // namespace sandtable::render
