#include "diagram/outcome_handles.h"

#include "base/geometry.h"
#include "widgets/look.h"

namespace sandtable::ui {

using render::Outcome;

OutcomeHandles::OutcomeHandles(const Machine& machine, const render::Figure& figure, StateId state, double zoom) {
    constexpr double leastZoom = 0.4;
    if (state == rootState || !machine.states.contains(state) || !figure.states[state].isShown ||
        !isContainer(machine.states[state].kind) || machine.rules != RuleSet::Game || zoom < leastZoom)
        return;
    // A rule that has an outcome is spent before its transitions are tried.
    if (isRule(machine, state))
        return;
    const render::StateShape& shape = figure.states[state];
    m_state = state;
    m_radius = 9 / std::min(zoom, 1.0);
    // Below a stacked state is the next one.
    const QPointF from = shape.isStacked ? QPointF(shape.box.right(), shape.titleRect().center().y())
                                         : shape.box.bottomRight() - QPointF(4 * m_radius, 0);
    m_tick = from + (shape.isStacked ? QPointF(shape.listInset + 2 * m_radius, 0) : QPointF(0, 1.7 * m_radius));
    const double margin = 1.6 * m_radius;
    m_near = QRectF(from, centreOf(Outcome::Failed))
                 .adjusted(shape.isStacked ? 0 : -2 * margin, shape.isStacked ? -margin : 0, margin, margin);
}

QPointF OutcomeHandles::centreOf(Outcome outcome) const {
    return m_tick + QPointF(outcome == Outcome::Failed ? 2.5 * m_radius : 0, 0);
}

Hit OutcomeHandles::hitAt(QPointF point) const {
    for (const Outcome outcome : {Outcome::Succeeded, Outcome::Failed})
        if (m_state != noId && distance(centreOf(outcome), point) <= 1.2 * m_radius)
            return {.kind = Hit::Kind::Outcome, .id = m_state, .outcome = outcome};
    return {};
}

bool OutcomeHandles::isNear(QPointF point) const {
    return m_near.contains(point);
}

void OutcomeHandles::paint(QPainter& painter, const Hit& hovered) const {
    for (const Outcome outcome : {Outcome::Succeeded, Outcome::Failed})
        if (m_state != noId)
            render::paintOutcomeSign(painter, outcome, centreOf(outcome), m_radius, theme(),
                                     hovered == hitAt(centreOf(outcome)));
}

} // namespace sandtable::ui
