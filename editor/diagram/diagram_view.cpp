#include "diagram/diagram_view.h"

#include "base/geometry.h"
#include "base/lists.h"
#include "diagram/in_place.h"
#include "widgets/look.h"

#include <QMouseEvent>
#include <QPainter>

namespace sandtable::ui {
namespace {

Qt::CursorShape cursorFor(const Hit& hit) {
    if (hit.kind == Hit::Kind::Edge || hit.kind == Hit::Kind::Outcome)
        return Qt::CrossCursor;
    if (hit.isHandle())
        return Qt::SizeAllCursor;
    const bool isButton = hit.kind == Hit::Kind::Fold || hit.kind == Hit::Kind::AddStep;
    return isButton || hit.isOnTransition() ? Qt::PointingHandCursor : Qt::ArrowCursor;
}

} // namespace

DiagramView::DiagramView(OpenDocument& document, Playback& playback, const Checker& checker)
    : m_document(document), m_playback(playback), m_checker(checker) {
    setAccessibleName(tr("Diagram"));
    document.onChange(Section::CurrentLogic | Section::CurrentDiagram, this, [this] { rebuild(); });
    connect(&document, &OpenDocument::selectionChanged, this, &DiagramView::followSelection);
    connect(&document, &OpenDocument::wasReset, this, &DiagramView::fit);
    connect(&checker, &Checker::changed, this, &DiagramView::mark);
    connect(&playback, &Playback::advanced, this, qOverload<>(&QWidget::update));
    rebuild();
}

void DiagramView::rebuild() {
    const bool isAnother = m_machine.id != m_document.machine().id;
    if (m_field && (isAnother || m_machine.states != m_document.machine().states))
        m_field->dismiss();
    cancelGesture();
    m_hovered = {};
    m_approached = noId;
    m_machine = m_document.machine();
    m_figure = render::makeFigure(m_machine);
    mark();
    if (isAnother)
        fit();
}

void DiagramView::mark() {
    m_marks = {};
    for (const Item item : m_document.selection().items) {
        if (item.part == Part::State)
            m_marks.selectedStates << item.id;
        if (item.part == Part::Transition)
            m_marks.selectedTransitions << item.id;
    }
    for (const Problem& problem : m_checker.problems()) {
        const Item item = problem.site.item;
        auto& marked = item.part == Part::State ? m_marks.stateProblems : m_marks.transitionProblems;
        if (problem.machine == m_machine.id && (item.part == Part::State || item.part == Part::Transition) &&
            (!marked.contains(item.id) || problem.severity == Severity::Error))
            marked[item.id] = problem.severity;
    }
    update();
}

void DiagramView::followSelection() {
    m_nudging = m_document.newMerging();
    if (m_machine.id != m_document.machine().id)
        rebuild();
    mark();
    if (m_document.selection().items.size() != 1)
        return;
    const QRectF area = m_figure.rectOf(m_machine, m_document.selection().items.first());
    // Not hasFocus(), which is false for a click that arrives before its window is active.
    if (window()->focusWidget() != this)
        approach(area);
    else if (!underMouse())
        reveal(area);
}

QRectF DiagramView::sceneBounds() const {
    return m_figure.bounds.isNull() ? QRectF(-50, -50, 100, 100) : m_figure.bounds.adjusted(-20, -24, 20, 24);
}

std::array<OutcomeHandles, 2> DiagramView::outcomeHandles() const {
    const StateId selected = m_marks.selectedStates.size() == 1 ? *m_marks.selectedStates.begin() : noId;
    return {OutcomeHandles(m_machine, m_figure, m_approached, zoom()),
            OutcomeHandles(m_machine, m_figure, selected, zoom())};
}

Hit DiagramView::hitAt(QPointF point) const {
    for (const OutcomeHandles& handles : outcomeHandles())
        if (const Hit handle = handles.hitAt(point); handle.kind != Hit::Kind::Nothing)
            return handle;
    return ui::hitAt(m_machine, m_figure, m_marks.selectedTransitions.values(), point, 6 / zoom());
}

void DiagramView::choose(const Hit& hit, bool toggles) {
    const Item item = hit.item();
    QList<Item> items = m_document.selection().items;
    if (item.part == Part::Machine)
        items = toggles ? items : QList<Item>();
    else if (!items.contains(item))
        items = toggles ? items << item : QList{item};
    else if (toggles)
        items.removeAll(item);
    m_document.selectItems(items);
}

std::unique_ptr<Gesture> DiagramView::beginGesture(QPointF point, Qt::KeyboardModifiers modifiers) {
    const Hit hit = hitAt(point);
    const bool toggles = modifiers.testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier);
    if (hit.kind == Hit::Kind::Nothing && modifiers.testFlag(Qt::AltModifier))
        return pan();
    choose(hit, toggles);
    const Canvas canvas{
        m_document, m_figure, m_marks,
        zoom(),     m_snaps,  [this](TransitionId id, bool hasNewTarget) { completeTransition(id, hasNewTarget); }};
    switch (hit.kind) {
    case Hit::Kind::Nothing: return rubberBand(canvas, point);
    case Hit::Kind::State: return m_marks.selectedStates.contains(hit.id) ? moveStates(canvas, hit.id, point) : nullptr;
    case Hit::Kind::Edge: return drawTransition(canvas, hit.id, point);
    case Hit::Kind::Outcome:
        return canAwait(hit.outcome)
                   ? drawTransition(canvas, hit.id,
                                    OutcomeHandles(m_machine, m_figure, hit.id, zoom()).centreOf(hit.outcome),
                                    hit.outcome)
                   : nullptr;
    case Hit::Kind::AddStep: askForStep(hit.id, countOf(m_machine.states[hit.id].children)); return nullptr;
    case Hit::Kind::Tail:
    case Hit::Kind::Head: return reconnect(canvas, hit);
    case Hit::Kind::Arrow:
    case Hit::Kind::Label:
    case Hit::Kind::Bend: return reshape(canvas, hit, point);
    case Hit::Kind::Fold:
        m_document.editMachine(tr("Fold"),
                               [&](Machine& machine) { machine.diagram.placements.edit(hit.id).folded ^= true; });
        return nullptr;
    case Hit::Kind::Line:
    case Hit::Kind::Note: break;
    }
    return nullptr;
}

void DiagramView::hover(QPointF point) {
    m_pointer = view().map(point);
    const Hit hit = hitAt(point);
    setCursor(cursorFor(hit));
    const bool isOnTheWay = hit.kind != Hit::Kind::Outcome && outcomeHandles().front().isNear(point);
    const StateId approached = isOnTheWay ? m_approached : hit.isOnState() ? hit.id : noId;
    if (std::exchange(m_approached, approached) != approached)
        update();
    if (std::exchange(m_hovered, hit) == hit)
        return;
    QStringList messages;
    for (const Problem& problem : m_checker.problems())
        if (problem.machine == m_machine.id && problem.site.item == hit.item())
            messages << problem.message;
    if (hit.kind == Hit::Kind::Outcome)
        messages = {hit.outcome == render::Outcome::Failed ? tr("Drag to where it leads when it fails")
                                                           : tr("Drag to where it leads when it succeeds")};
    else if (messages.isEmpty() && hit.kind == Hit::Kind::State && m_figure.states[hit.id].isListRow())
        messages = {tr("Drag to reorder. Double-click beside the name to type the task.")};
    setToolTip(plainTip(messages.join('\n')));
    update();
}

void DiagramView::leaveEvent(QEvent* /*event*/) {
    m_hovered = {};
    m_approached = noId;
    m_pointer.reset();
    update();
}

void DiagramView::mousePressEvent(QMouseEvent* event) {
    m_pointer = event->position();
    if (event->button() == Qt::RightButton)
        choose(hitAt(toScene(*m_pointer)), false);
    ZoomView::mousePressEvent(event);
}

void DiagramView::mouseReleaseEvent(QMouseEvent* event) {
    const bool hasDragged = gesture() != nullptr && event->button() == Qt::LeftButton;
    if (hasDragged)
        holdStill();
    ZoomView::mouseReleaseEvent(event);
    if (hasDragged)
        rebuild(); // A gesture that changed nothing leaves its preview behind.
}

void DiagramView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return;
    const QPointF point = toScene(event->position());
    const Hit hit = hitAt(point);
    if (hit.kind == Hit::Kind::AddStep || hit.kind == Hit::Kind::Outcome)
        return;
    const int inner = hit.kind == Hit::Kind::State && !m_machine.states[hit.id].machine.isEmpty()
                          ? indexNamed(m_document.value().machines, m_machine.states[hit.id].machine)
                          : -1;
    const Field field = hit.kind == Hit::Kind::State ? fieldAt(m_machine, m_figure, hit.id, point) : Field::None;
    if (inner >= 0)
        m_document.selectMachine(inner);
    else if (field != Field::None)
        editKey(hit.id, field);
    else if (hit.kind == Hit::Kind::Nothing)
        addState(StateKind::Plain, point);
    else if (hit.kind == Hit::Kind::Bend)
        m_document.editMachine(tr("Remove a bend"),
                               [&](Machine& machine) { machine.diagram.routes.edit(hit.id).bends.removeAt(hit.bend); });
    else if (hit.isOnTransition() ||
             (hit.isOnState() && isRule(m_machine, hit.id) && point.y() > m_figure.states[hit.id].titleRect().bottom()))
        editCondition(hit.item());
    else if (hit.kind == Hit::Kind::State && hit.id != rootState)
        editName(hit.id);
}

void DiagramView::keyPressEvent(QKeyEvent* event) {
    static const QHash<int, QPointF> directions{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    if (event->key() == Qt::Key_Escape && gesture())
        rebuild();
    else if (event->key() == Qt::Key_Escape)
        m_document.selectItems({});
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        renameSelected();
    else if (event->key() == Qt::Key_Backspace)
        removeSelected();
    else if (directions.contains(event->key()) && event->modifiers().testFlag(Qt::ControlModifier))
        nudge(directions[event->key()] * 10);
    else if (directions.contains(event->key()))
        selectToward(directions[event->key()], event->modifiers().testFlag(Qt::ShiftModifier));
    else
        ZoomView::keyPressEvent(event);
}

void DiagramView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme().canvas);
    paintGrid(painter);
    if (m_figure.order.isEmpty() && !(m_field && m_field->isVisible())) {
        painter.setPen(theme().muted);
        painter.drawText(rect().adjusted(20, 0, -20, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         tr("Double-click to add a state.\nDrag from a state's edge to add a transition.\n\n"
                            "Or paste a table from a spreadsheet: state, condition, next state."));
    }
    painter.setTransform(view());
    painter.setRenderHint(QPainter::Antialiasing);
    m_marks.addingStep = m_hovered.kind == Hit::Kind::AddStep && !gesture() ? m_hovered.id : noId;
    render::paintFigure(painter, m_machine, m_figure, theme(), view().inverted().mapRect(QRectF(rect())),
                        m_playback.live(), m_marks);
    paintHandles(painter);
    if (gesture())
        gesture()->paint(painter);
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
    for (const OutcomeHandles& handles : outcomeHandles())
        if (!gesture() && !(m_field && m_field->isVisible()))
            handles.paint(painter, m_hovered);
    const double radius = 4 / zoom();
    painter.setPen(QPen(theme().accent, 1.5 / zoom()));
    painter.setBrush(theme().canvas);
    for (const TransitionId id : m_marks.selectedTransitions)
        if (const render::ArrowShape* arrow = m_figure.arrowOf(id))
            for (const QPointF point : arrow->bends + QList{arrow->path.first(), arrow->path.last()})
                painter.drawEllipse(point, radius, radius);
    if (!m_hovered.isOnState() || gesture() || m_figure.states[m_hovered.id].isStacked)
        return;
    // The whole edge starts a transition; the dots only say so.
    const QRectF box = m_figure.states[m_hovered.id].box;
    painter.setBrush(m_hovered.kind == Hit::Kind::Edge ? theme().accent : theme().canvas);
    for (const QPointF side : {QPointF(-box.width(), 0), {box.width(), 0}, {0, -box.height()}, {0, box.height()}})
        painter.drawEllipse(box.center() + side / 2, radius, radius);
}

} // namespace sandtable::ui
