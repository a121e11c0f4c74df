// How DiagramView paints.

#include "diagram/diagram_view.h"

#include "diagram/in_place.h"
#include "render/versions/change_painter.h"
#include "widgets/look.h"

#include <QPainter>

namespace sandtable::ui {

void DiagramView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme().canvas);
    paintGrid(painter);
    if (figure().order.isEmpty() && !(m_field && m_field->isVisible())) {
        painter.setPen(theme().muted);
        painter.drawText(rect().adjusted(20, 0, -20, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         isBusy() ? tr("Drawing…")
                                  : tr("Double-click to add a state.\nDrag from a state's edge to add a transition.\n\n"
                                       "Or paste a table from a spreadsheet: state, condition, next state."));
    }
    painter.setTransform(view());
    painter.setRenderHint(QPainter::Antialiasing);
    m_marks.addingStep = m_hovered.kind == Hit::Kind::AddStep && !gesture() ? m_hovered.id : noId;
    paintDiagram(painter);
    paintHandles(painter);
    if (gesture())
        gesture()->paint(painter);
}

void DiagramView::paintDiagram(QPainter& painter) {
    const render::Live live = m_playback.live();
    const render::Scene scene{drawn(), figure(), theme(), live, m_marks, true};
    const QImage& sketch = m_drawing.sketch();
    if (showsDetail())
        render::paintFigure(painter, scene, visibleArea());
    else if (!sketch.isNull() && !m_preview && figure().bounds.width() * zoom() <= 1.5 * sketch.width())
        render::paintSketch(painter, scene, sketch, visibleArea());
    else
        render::paintFigureFromAfar(painter, scene, visibleArea());
    if (m_preview && !m_preview->isLarge())
        render::paintChanges(painter, scene, m_drawing.overlayOn(*m_preview), visibleArea(), m_chosenChange);
    else
        render::paintChanges(painter, scene, overlay(), visibleArea(), m_chosenChange);
    if (const std::optional<Item> item = closeUp())
        render::paintCloseUp(painter, scene, *item, rect());
}

std::optional<Item> DiagramView::closeUp() const {
    const bool isOnText = m_hovered.kind == Hit::Kind::State || m_hovered.isOnTransition();
    const bool isOccupied = gesture() || (m_field && m_field->isVisible()) || m_hovered.isHandle();
    return isOnText && !showsDetail() && !isOccupied && !m_resting.isActive() ? std::optional(m_hovered.item())
                                                                              : std::nullopt;
}

void DiagramView::paintGrid(QPainter& painter) const {
    double step = 20 * zoom();
    while (step < 16)
        step *= 2;
    QList<QPointF> dots;
    const QPointF first(std::fmod(view().dx(), step), std::fmod(view().dy(), step));
    for (int row = 0; row <= height() / step + 1; ++row)
        for (int column = 0; column <= width() / step + 1; ++column)
            dots << first + QPointF(column, row) * step;
    painter.setPen(theme().border);
    painter.drawPoints(dots);
}

void DiagramView::paintHandles(QPainter& painter) const {
    if (m_document.isReadOnly())
        return;
    for (const OutcomeHandles& handles : outcomeHandles())
        if (!gesture() && !(m_field && m_field->isVisible()))
            handles.paint(painter, m_hovered);
    const double radius = 4 / zoom();
    painter.setPen(QPen(theme().accent, 1.5 / zoom()));
    painter.setBrush(theme().canvas);
    for (const TransitionId id : m_marks.selectedTransitions)
        if (const render::ArrowShape* arrow = figure().arrowOf(id))
            for (const QPointF point : arrow->bends + QList{arrow->path.first(), arrow->path.last()})
                painter.drawEllipse(point, radius, radius);
    if (hasSelectedComment() && m_marks.selectedComment < std::ssize(figure().comments) &&
        figure().comments[m_marks.selectedComment].isFrame)
        painter.drawEllipse(figure().comments[m_marks.selectedComment].box.bottomRight(), radius, radius);
    if (!m_hovered.isOnState() || gesture() || closeUp() || figure().states[m_hovered.id].isStacked)
        return;
    // The whole edge starts a transition; the dots only say so.
    const QRectF box = figure().states[m_hovered.id].box;
    // From afar the name fills the box, and they would cover it.
    if (!showsDetail() && !figure().states[m_hovered.id].isOpen && m_hovered.kind != Hit::Kind::Edge)
        return;
    painter.setBrush(m_hovered.kind == Hit::Kind::Edge ? theme().accent : theme().canvas);
    for (const QPointF side : {QPointF(-box.width(), 0), {box.width(), 0}, {0, -box.height()}, {0, box.height()}})
        painter.drawEllipse(box.center() + side / 2, radius, radius);
}

} // namespace sandtable::ui
