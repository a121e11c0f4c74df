#include "render/painting/state_painter.h"

#include <QtMath>

namespace sandtable::render {
namespace {

/// The coloured strip along a box's top.
QPainterPath bandOf(const QRectF& box) {
    constexpr double height = 5;
    const double angle = qRadiansToDegrees(std::asin(1 - height / cornerRadius));
    const QRectF corner(box.topLeft(), QSizeF(2 * cornerRadius, 2 * cornerRadius));
    QPainterPath band;
    band.arcMoveTo(corner, 180 - angle);
    band.arcTo(corner, 180 - angle, angle - 90);
    band.arcTo(corner.translated(box.width() - corner.width(), 0), 90, angle - 90);
    band.closeSubpath();
    return band;
}

} // namespace

void StatePainter::box(StateId id) {
    const StateShape& shape = m_figure.states[id];
    m_painter.setOpacity(m_live.muted.contains({Part::State, id}) ? mutedOpacity : 1);
    if (shape.isRegion)
        region(id, shape);
    else
        face(id, shape);
    if (shape.isGlyph())
        glyph(id, shape);
    if (shape.isInitial)
        startMarker(shape);
    if (m_marks.selectedStates.contains(id) || m_marks.dropTarget == id)
        m_painter.strokePath(pathOf(shape, 3), QPen(m_theme.accent, 2 / std::min(1.0, m_scale),
                                                    m_marks.dropTarget == id ? Qt::DashLine : Qt::SolidLine));
}

void StatePainter::face(StateId id, const StateShape& shape) {
    if (id == rootState) {
        m_painter.fillPath(pathOf(shape), m_theme.canvas);
        m_painter.strokePath(pathOf(shape), QPen(m_theme.line, 1.4, Qt::DashLine));
    } else if (m_live.heat) {
        heatFace(id, shape);
    } else if (isActive(id) && !shape.isOpen) {
        activeFace(id, shape);
    } else if (shape.isStep && !shape.isOpen) {
        stepFace(id, shape);
    } else {
        const QPainterPath outline = pathOf(shape);
        const QColor color = faceColor(id);
        // Open states lie in layers over the whole view.
        if (!shape.isOpen || !m_isThin)
            m_painter.fillPath(outline,
                               shape.isOpen ? mixed(m_theme.canvas, color, 0.05) : mixed(m_theme.card, color, 0.1));
        if (!shape.isGlyph() && !shape.isStep)
            m_painter.fillPath(bandOf(shape.box), color);
        const QColor edge = m_machine.states[id].failure ? m_theme.error
                            : shape.isGlyph()            ? m_theme.text
                                                         : mixed(m_theme.border, color, 0.55);
        m_painter.strokePath(outline, isActive(id) ? QPen(m_theme.text, 2) : QPen(edge, m_isThin ? 0 : 1.3));
    }
}

void StatePainter::heatFace(StateId id, const StateShape& shape) {
    const double share = m_live.heat->shares.value(id);
    m_painter.fillPath(pathOf(shape),
                       share == 0 ? m_theme.canvas
                                  : mixed(m_theme.card, m_theme.error, shape.isOpen ? 0.04 : 0.08 + 0.45 * share));
    m_painter.strokePath(pathOf(shape), share == 0 ? QPen(m_theme.accent, 1.6, Qt::DashLine)
                                                   : QPen(m_theme.error, isActive(id) ? 2.6 : 1.2));
}

/// Dark on a light diagram, and light on a dark one. It keeps its own colour, by which the map and the timeline know
/// it.
void StatePainter::activeFace(StateId id, const StateShape& shape) {
    const bool hasFailed = shape.isStep && m_live.outcomes.value(id) == Outcome::Failed;
    const QColor color = hasFailed ? m_theme.error : faceColor(id);
    for (const double grow : {8.0, 4.0})
        m_painter.fillPath(pathOf(shape, shape.isStacked ? grow / 3 : grow), faded(color, 0.22));
    m_painter.fillPath(pathOf(shape), mixed(themeOn(id).window, color, hasFailed ? 0.3 : 0.1));
    if (!shape.isGlyph() && !shape.isStep)
        m_painter.fillPath(bandOf(shape.box), color);
}

void StatePainter::stepFace(StateId id, const StateShape& shape) {
    const bool hasFailed = m_live.outcomes.value(id) == Outcome::Failed;
    m_painter.fillPath(pathOf(shape), hasFailed ? mixed(m_theme.card, m_theme.error, 0.08) : m_theme.card);
    m_painter.strokePath(pathOf(shape), QPen(mixed(m_theme.border, faceColor(id), 0.25), m_isThin ? 0 : 1));
}

void StatePainter::region(StateId id, const StateShape& shape) {
    const QRectF& around = m_figure.states[m_machine.states[id].parent].box;
    m_painter.setPen(QPen(isActive(id) ? m_theme.text : m_theme.line, 1.2, Qt::DashLine));
    m_painter.drawLine(shape.box.topLeft(), shape.box.topRight());
    const StateId previous = m_machine.states[m_machine.states[id].parent].children.value(shape.rank - 2, noId);
    if (previous != noId && m_figure.states[previous].box.left() < shape.box.left() - 1)
        m_painter.drawLine(shape.box.topLeft(), {shape.box.left(), around.bottom()});
}

void StatePainter::glyph(StateId id, const StateShape& shape) {
    const State& state = m_machine.states[id];
    const QColor ink = themeOn(id).text;
    switch (state.kind) {
    case StateKind::Final:
        m_painter.fillPath(pathOf(shape, -5), state.failure ? m_theme.error : ink);
        if (state.failure)
            paintOutcomeStrokes(m_painter, Outcome::Failed, shape.box.center(), 10, m_theme.canvas);
        break;
    case StateKind::History: text(shape.box, "H", TextStyle::Name, ink, Qt::AlignHCenter); break;
    case StateKind::DeepHistory: text(shape.box, "H*", TextStyle::Name, ink, Qt::AlignHCenter); break;
    case StateKind::Plain:
    case StateKind::Parallel:
    case StateKind::Priority:
    case StateKind::Sequence:
    case StateKind::Choice: break;
    }
}

void StatePainter::startMarker(const StateShape& shape) {
    constexpr double radius = 4.5;
    const QPointF dot = shape.startMarkerRect().topLeft() + QPointF(radius, radius);
    const double inward = shape.form == Outline::Form::Diamond ? 7 : shape.isGlyph() ? 4 : 2.5;
    paintArrowLine(m_painter, QList{dot, shape.box.topLeft() + QPointF(inward, inward)}, m_theme.text, 1.4);
    m_painter.drawEllipse(dot, radius, radius);
}

} // namespace sandtable::render
