#pragma once

#include "diagram/hit.h"
#include "render/outcomes.h"

namespace sandtable::ui {

/// The tick and the cross beside a state, from which its arrows for success and failure are dragged.
class OutcomeHandles {
public:
    /// There are none for `noId`, for a state that cannot have an outcome, or from too far off.
    OutcomeHandles(const Machine& machine, const render::Figure& figure, StateId state, double zoom);

    QPointF centreOf(render::Outcome outcome) const;
    Hit hitAt(QPointF point) const;
    /// Whether a pointer at this point may be on its way from the state to a handle.
    bool isNear(QPointF point) const;
    void paint(QPainter& painter, const Hit& hovered) const;

private:
    StateId m_state = noId;
    QPointF m_tick;
    double m_radius = 0;
    QRectF m_near;
};

} // namespace sandtable::ui
