#include "diagram/diagram_view.h"

#include "base/geometry.h"
#include "base/lists.h"
#include "diagram/in_place.h"
#include "widgets/look.h"

#include "diagram/breadcrumb.h"
#include "diagram/density_card.h"
#include "diagram/overview.h"
#include <QMouseEvent>
#include <QPainter>

namespace sandtable::ui {
namespace {

Qt::CursorShape cursorFor(const Hit& hit) {
    if (hit.kind == Hit::Kind::Edge || hit.kind == Hit::Kind::Outcome)
        return Qt::CrossCursor;
    if (hit.kind == Hit::Kind::FrameCorner)
        return Qt::SizeFDiagCursor;
    if (hit.isHandle())
        return Qt::SizeAllCursor;
    const bool isButton = hit.kind == Hit::Kind::Fold || hit.kind == Hit::Kind::AddStep;
    return isButton || hit.isOnTransition() ? Qt::PointingHandCursor : Qt::ArrowCursor;
}

} // namespace

DiagramView::DiagramView(OpenDocument& document, Playback& playback, const Checker& checker)
    : m_document(document), m_playback(playback), m_checker(checker), m_overview(new Overview(*this, m_drawing)),
      m_breadcrumb(new Breadcrumb(this)), m_densityCard(new DensityCard(*this, m_drawing, *m_breadcrumb)) {
    setAccessibleName(tr("Diagram"));
    m_resting.setSingleShot(true);
    m_resting.setInterval(300);
    connect(&m_resting, &QTimer::timeout, this, qOverload<>(&QWidget::update));
    connect(&m_drawing, &Drawing::changed, this, &DiagramView::showDrawing);
    connect(&m_drawing, &Drawing::failed, this, [this](const QString& cause) {
        emit m_document.messageWanted(tr("The diagram could not be drawn. %1").arg(cause));
    });
    connect(m_breadcrumb, &Breadcrumb::chosen, this, &DiagramView::enter);
    document.onChange(Section::CurrentLogic | Section::CurrentDiagram, this, [this] { rebuild(); });
    connect(&document, &OpenDocument::selectionChanged, this, &DiagramView::followSelection);
    connect(&document, &OpenDocument::wasReset, this, &DiagramView::startAfresh);
    connect(&checker, &Checker::changed, this, &DiagramView::markProblems);
    connect(&playback, &Playback::advanced, this, &DiagramView::followRun);
    rebuild();
}

void DiagramView::startAfresh() {
    m_machineId = noId;
    rebuild();
}

void DiagramView::rebuild() {
    const Machine& current = m_document.machine();
    const bool isAnother = std::exchange(m_machineId, current.id) != current.id;
    if (m_field && (isAnother || drawn().states != current.states))
        m_field->dismiss();
    cancelGesture();
    if (isAnother || current.diagram.comments.size() < drawn().diagram.comments.size())
        m_marks.selectedComment = -1;
    if (isAnother) {
        m_top = rootState;
        m_drawing.clear();
    }
    const StateId top = m_top;
    while (m_top != rootState && current.states[m_top].children.isEmpty())
        m_top = std::max(rootState, drawn().states[m_top].parent);
    m_drawing.show(current, m_top);
    markSelection();
    if (isAnother)
        markProblems();
    if (isAnother || m_top != top)
        fitWhenDrawn();
}

void DiagramView::showDrawing() {
    m_preview.reset();
    m_hovered = {};
    m_approached = noId;
    m_breadcrumb->showWayTo(drawn(), figure().top);
    m_densityCard->refresh();
    update();
    emit viewChanged();
}

void DiagramView::fitWhenDrawn() {
    if (!m_drawing.defers([this] { fit(); }))
        fit();
}

/// A gesture that changed nothing leaves its preview behind.
void DiagramView::dropPreview() {
    cancelGesture();
    if (!m_drawing.isBehind())
        m_preview.reset();
    markSelection();
}

void DiagramView::markSelection() {
    m_marks.selectedStates.clear();
    m_marks.selectedTransitions.clear();
    m_marks.dropTarget = noId;
    for (const Item item : m_document.selection().items) {
        m_marks.selectedComment = -1;
        if (item.part == Part::State)
            m_marks.selectedStates << item.id;
        if (item.part == Part::Transition)
            m_marks.selectedTransitions << item.id;
    }
    if (m_drawing.select(m_document.selection().items)) {
        m_densityCard->refresh();
        emit viewChanged();
    }
    update();
}

void DiagramView::markProblems() {
    const auto ofStates = std::exchange(m_marks.stateProblems, {});
    const auto ofTransitions = std::exchange(m_marks.transitionProblems, {});
    for (const Problem& problem : m_checker.problems()) {
        const Item item = problem.site.item;
        auto& marked = item.part == Part::State ? m_marks.stateProblems : m_marks.transitionProblems;
        if (problem.machine == m_machineId && (item.part == Part::State || item.part == Part::Transition) &&
            (!marked.contains(item.id) || problem.severity == Severity::Error))
            marked[item.id] = problem.severity;
    }
    if (m_marks.stateProblems != ofStates || m_marks.transitionProblems != ofTransitions)
        update();
}

void DiagramView::followSelection() {
    m_nudging = m_document.newMerging();
    if (m_machineId != m_document.machine().id)
        rebuild();
    markSelection();
    if (m_document.selection().items.size() == 1)
        revealSelected();
}

void DiagramView::revealSelected() {
    if (m_document.selection().items.isEmpty() || m_drawing.defers([this] { revealSelected(); }))
        return;
    if (const Item item = m_document.selection().items.first(); !isWithinView(item)) {
        enter(rootState);
        revealSelected();
        return;
    }
    const QRectF area = figure().rectOf(drawn(), m_document.selection().items.first());
    // Not hasFocus(), which is false for a click that arrives before its window is active.
    if (window()->focusWidget() != this)
        approach(area);
    else if (!underMouse())
        reveal(area);
}

QRectF DiagramView::sceneBounds() const {
    const QRectF& bounds = figure().bounds;
    if (bounds.isNull())
        return {-50, -50, 100, 100};
    // The card's size is in pixels, so it takes the same share of the scene as of the view.
    const double covered =
        m_densityCard->isHidden() ? 0 : std::min(0.5, 1.0 * m_densityCard->geometry().bottom() / height());
    return bounds.adjusted(-8, (m_top == rootState ? -8 : -50) - bounds.height() * covered / (1 - covered), 8, 8);
}

std::array<OutcomeHandles, 2> DiagramView::outcomeHandles() const {
    const StateId selected = m_marks.selectedStates.size() == 1 ? *m_marks.selectedStates.begin() : noId;
    return {OutcomeHandles(drawn(), figure(), m_approached, zoom()),
            OutcomeHandles(drawn(), figure(), selected, zoom())};
}

Hit DiagramView::hitAt(QPointF point) const {
    for (const OutcomeHandles& handles : outcomeHandles())
        if (const Hit handle = handles.hitAt(point); handle.kind != Hit::Kind::Nothing)
            return handle;
    const Hit hit = ui::hitAt(drawn(), figure(), m_marks.selectedTransitions.values(), point, 6 / zoom());
    // From afar, a state's lines are not drawn.
    return hit.kind == Hit::Kind::Line && !showsDetail() ? Hit{Hit::Kind::State, drawn().transitions[hit.id].source}
                                                         : hit;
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
    m_document.selectItems(hit.isOnComment() ? QList<Item>() : items);
    m_marks.selectedComment = hit.isOnComment() ? hit.id : -1;
    update();
}

std::unique_ptr<Gesture> DiagramView::beginGesture(QPointF point, Qt::KeyboardModifiers modifiers) {
    if (m_drawing.isBehind())
        return pan();
    const Hit hit = hitAt(point);
    const bool toggles = modifiers.testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier);
    if (hit.kind == Hit::Kind::Nothing && modifiers.testFlag(Qt::AltModifier))
        return pan();
    choose(hit, toggles);
    const QList<int> changes = changesAt(point);
    m_chosenChange = hit.kind == Hit::Kind::Nothing ? changes.value(0, -1) : -1;
    if (!changes.isEmpty())
        emit changesClicked(changes);
    if (m_document.isReadOnly() && hit.kind != Hit::Kind::Nothing && hit.kind != Hit::Kind::Fold)
        return nullptr;
    // In a dense machine, an arrow goes with the selection.
    if (hit.isOnTransition() && !figure().arrowOf(hit.id))
        return nullptr;
    const Canvas canvas{m_document,
                        m_drawing.figure(),
                        m_preview,
                        m_marks,
                        zoom(),
                        m_snaps,
                        [this](TransitionId id, bool hasNewTarget) { completeTransition(id, hasNewTarget); }};
    switch (hit.kind) {
    case Hit::Kind::Nothing: return rubberBand(canvas, point);
    case Hit::Kind::State:
        return m_marks.selectedStates.contains(hit.id) &&
                       (m_top == rootState || !m_marks.selectedStates.contains(m_top))
                   ? moveStates(canvas, hit.id, point)
                   : nullptr;
    case Hit::Kind::Edge: return drawTransition(canvas, hit.id, point);
    case Hit::Kind::Outcome:
        return canAwait(hit.outcome)
                   ? drawTransition(canvas, hit.id,
                                    OutcomeHandles(drawn(), figure(), hit.id, zoom()).centreOf(hit.outcome),
                                    hit.outcome)
                   : nullptr;
    case Hit::Kind::AddStep: askForStep(hit.id, countOf(drawn().states[hit.id].children)); return nullptr;
    case Hit::Kind::Tail:
    case Hit::Kind::Head: return reconnect(canvas, hit);
    case Hit::Kind::Arrow:
    case Hit::Kind::Label:
    case Hit::Kind::Bend: return reshape(canvas, hit, point);
    case Hit::Kind::Fold:
        m_document.editMachine(tr("Fold"),
                               [&](Machine& machine) { machine.diagram.placements.edit(hit.id).folded ^= true; });
        return nullptr;
    case Hit::Kind::Comment: return moveComment(canvas, hit.id, point);
    case Hit::Kind::FrameCorner: return resizeFrame(canvas, hit.id);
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
    if (m_hovered.item() != hit.item())
        m_resting.start();
    const QList<int> changes = changesAt(point);
    const bool isOnSameChanges = std::exchange(m_hoveredChanges, changes) == changes;
    if (std::exchange(m_hovered, hit) == hit && isOnSameChanges)
        return;
    QStringList messages = textsOf(changes);
    for (const Problem& problem : m_checker.problems())
        if (problem.machine == drawn().id && problem.site.item == hit.item())
            messages << problem.message;
    if (hit.kind == Hit::Kind::Outcome)
        messages = {hit.outcome == render::Outcome::Failed ? tr("Drag to where it leads when it fails")
                                                           : tr("Drag to where it leads when it succeeds")};
    else if (messages.isEmpty() && hit.kind == Hit::Kind::State && figure().states[hit.id].isListRow())
        messages = {tr("Drag to reorder. Double-click beside the name to type the task.")};
    setToolTip(plainTip(messages.join('\n')));
    update();
}

void DiagramView::leaveEvent(QEvent* /*event*/) {
    m_hovered = {};
    m_hoveredChanges.clear();
    setToolTip({});
    m_approached = noId;
    m_pointer.reset();
    update();
}

void DiagramView::mousePressEvent(QMouseEvent* event) {
    m_pointer = event->position();
    if (event->button() == Qt::RightButton && !m_drawing.isBehind())
        choose(hitAt(toScene(*m_pointer)), false);
    ZoomView::mousePressEvent(event);
}

void DiagramView::mouseReleaseEvent(QMouseEvent* event) {
    const bool hasDragged = gesture() != nullptr && event->button() == Qt::LeftButton;
    if (hasDragged)
        holdStill();
    ZoomView::mouseReleaseEvent(event);
    if (hasDragged)
        dropPreview();
}

void DiagramView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || m_drawing.isBehind())
        return;
    const QPointF point = toScene(event->position());
    const Hit hit = hitAt(point);
    if (hit.kind == Hit::Kind::AddStep || hit.kind == Hit::Kind::Outcome)
        return;
    const int inner = hit.kind == Hit::Kind::State && !drawn().states[hit.id].machine.isEmpty()
                          ? indexNamed(m_document.value().machines, drawn().states[hit.id].machine)
                          : -1;
    const Field field = hit.kind == Hit::Kind::State ? fieldAt(drawn(), figure(), hit.id, point) : Field::None;
    if (inner >= 0)
        m_document.selectMachine(inner);
    else if (hit.isOnComment())
        editComment(hit.id, drawn().diagram.comments[hit.id]);
    else if (field != Field::None)
        editKey(hit.id, field);
    else if (hit.kind == Hit::Kind::Nothing)
        addState(StateKind::Plain, point);
    else if (hit.kind == Hit::Kind::Bend)
        m_document.editMachine(tr("Remove a bend"),
                               [&](Machine& machine) { machine.diagram.routes.edit(hit.id).bends.removeAt(hit.bend); });
    else if (hit.isOnTransition() ||
             (hit.isOnState() && isRule(drawn(), hit.id) && point.y() > figure().states[hit.id].titleRect().bottom()))
        editCondition(hit.item());
    else if (hit.kind == Hit::Kind::State && hit.id != rootState)
        editName(hit.id);
}

void DiagramView::keyPressEvent(QKeyEvent* event) {
    static const QHash<int, QPointF> directions{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    if (event->key() == Qt::Key_Escape && gesture())
        dropPreview();
    else if (event->key() == Qt::Key_Escape &&
             (hasSelectedComment() || !m_document.selection().items.isEmpty() || m_top == rootState))
        choose({}, false);
    else if (event->key() == Qt::Key_Escape)
        leave();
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

void DiagramView::changeEvent(QEvent* event) {
    // The sketches have the theme's colours.
    if (event->type() == QEvent::PaletteChange && m_machineId != noId)
        QMetaObject::invokeMethod(this, &DiagramView::rebuild, Qt::QueuedConnection);
    ZoomView::changeEvent(event);
}

} // namespace sandtable::ui
