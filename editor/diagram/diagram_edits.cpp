// The edits of DiagramView that are not drags.
#include "diagram/diagram_view.h"

#include "base/error.h"
#include "base/geometry.h"
#include "diagram/in_place.h"
#include "document/clipboard.h"
#include "document/consent.h"
#include "document/removing.h"
#include "edits/structure.h"
#include "formats/labels/arrow_label.h"

#include "base/lists.h"
#include "document/duplicating.h"
#include <QApplication>
#include <QClipboard>

namespace sandtable::ui {

void DiagramView::open(InPlace* field, QPointF at) {
    if (!m_document.mayEditMachine()) {
        field->dismiss();
        return;
    }
    holdStill();
    m_field = field;
    reveal({at - QPointF(60, 20), QSizeF(120, 40)});
    const auto place = [=, this] { field->centreOn(view().map(at)); };
    connect(this, &ZoomView::viewChanged, field, place);
    place();
    update();
}

QPointF DiagramView::freeSpot() const {
    const QList<StateId> selected = m_document.selection().idsOf(Part::State);
    const QRectF beside = selected.isEmpty() ? QRectF() : figure().states[selected.first()].box;
    QPointF spot =
        selected.isEmpty() ? toScene(QRectF(rect()).center()) : QPointF(beside.right() + 200, beside.center().y());
    const auto isTaken = [&](StateId state) {
        return figure().states[state].box.adjusted(-70, -40, 70, 40).contains(spot) && !figure().states[state].isOpen;
    };
    while (std::ranges::any_of(figure().statesIn({spot - QPointF(70, 40), QSizeF(140, 80)}), isTaken))
        spot.ry() += 40;
    return spot;
}

void DiagramView::addState(StateKind kind, std::optional<QPointF> at) {
    if (m_drawing.defers([=, this] { addState(kind, at); }))
        return;
    const QPointF point = at.value_or(freeSpot());
    // Asked for on a state, such as an empty priority state, it goes inside that.
    const auto holdsStates = [&](StateId state) { return isContainer(drawn().states[state].kind); };
    const StateId parent = at ? parentAt(figure(), point, holdsStates) : parentAt(figure(), point);
    const auto add = [=, this](const QString& name) {
        if (name.isEmpty())
            return QString();
        if (findState(drawn(), name) != noId)
            return tr("The name “%1” is taken.").arg(name);
        m_document.edit(tr("Add a state"), [&](Document& document, Selection& selected) {
            const StateId state = addStateAt(document.machines[selected.machine], figure(), parent, point, name, kind);
            selected = {selected.machine, selected.scenario, Selection::Subject::Machine, {{Part::State, state}}};
        });
        return QString();
    };
    InPlace* field = InPlace::forName(this, {}, add);
    if (kind == StateKind::Sequence)
        connect(field, &InPlace::confirmed, this, [this, before = drawn().states] {
            if (m_document.machine().states != before)
                addStep();
        });
    open(field, point);
}

void DiagramView::addStateRunning(const QString& machine, const std::function<void(Document&)>& provide) {
    if (m_drawing.defers([=, this] { addStateRunning(machine, provide); }))
        return;
    const QPointF point = freeSpot();
    m_document.edit(tr("Add %1").arg(machine), [&](Document& document, Selection& selected) {
        provide(document);
        Machine& outer = document.machines[selected.machine];
        const StateId state = addStateAt(outer, figure(), parentAt(figure(), point), point, machine);
        outer.states.edit(state).machine = machine;
        selected = {selected.machine, selected.scenario, Selection::Subject::Machine, {{Part::State, state}}};
    });
}

void DiagramView::addTransition(render::Outcome outcome) {
    if (m_drawing.defers([=, this] { addTransition(outcome); }))
        return;
    const QList<StateId> states = m_document.selection().idsOf(Part::State);
    if (states.isEmpty() || states.value(1, noId) == rootState)
        return;
    if (outcome != render::Outcome::None && (states.first() == rootState || !canAwait(outcome)))
        return;
    TransitionId added = noId;
    const QPointF spot = freeSpot();
    m_document.edit(tr("Add a transition"), [&](Document& document, Selection& selected) {
        Machine& machine = document.machines[selected.machine];
        StateId parent = parentAt(figure(), spot);
        while (parent != rootState && (machine.states[parent].kind == StateKind::Sequence ||
                                       (isStep(machine, parent) && !isInside(machine, states.first(), parent))))
            parent = machine.states[parent].parent;
        const StateId target = states.size() > 1 ? reachableTarget(machine, states.first(), states[1])
                                                 : addStateAt(machine, figure(), parent, spot, tr("State"));
        added = sandtable::addTransition(machine, transitionOn(outcome, states.first(), target));
        selected.items = {{Part::Transition, added}};
    });
    completeTransition(added, states.size() == 1);
}

void DiagramView::addTransitionFromAnyState() {
    const StateId target = m_document.selection().idsOf(Part::State).value(0, rootState);
    if (target == rootState)
        return;
    m_document.selectItems({{Part::State, rootState}, {Part::State, target}});
    addTransition();
}

void DiagramView::addReaction() {
    if (m_drawing.defers([this] { addReaction(); }))
        return;
    const StateId source = m_document.selection().idsOf(Part::State).value(0, rootState);
    if (!isContainer(drawn().states[source].kind)) {
        emit m_document.messageWanted(tr("Select the state, rule or step that is to react."));
        return;
    }
    TransitionId added = noId;
    m_document.edit(tr("Add a reaction"), [&](Document& document, Selection& selected) {
        added = sandtable::addTransition(document.machines[selected.machine], {.source = source});
        selected = {selected.machine, selected.scenario, Selection::Subject::Machine, {{Part::Transition, added}}};
    });
    completeTransition(added, false);
}

void DiagramView::completeTransition(TransitionId transition, bool hasNewTarget) {
    if (m_drawing.defers([=, this] { completeTransition(transition, hasNewTarget); }))
        return;
    if (!drawn().transitions.contains(transition))
        return; // Its new target was one state too many.
    const auto askCondition = [=, this] {
        if (drawn().transitions[transition].when.isEmpty())
            editCondition({Part::Transition, transition});
    };
    if (hasNewTarget)
        connect(editName(drawn().transitions[transition].target), &InPlace::confirmed, this, askCondition);
    else
        askCondition();
}

InPlace* DiagramView::editName(StateId state) {
    const Item item{Part::State, state};
    InPlace* field = InPlace::forName(this, drawn().states[state].name,
                                      [=, this](const QString& name) { return renameItem(m_document, item, name); });
    open(field, figure().states[state].isShown ? figure().states[state].titleRect().center()
                                               : figure().rectOf(drawn(), item).center());
    return field;
}

void DiagramView::editCondition(Item item) {
    if (m_drawing.defers([=, this] { editCondition(item); }))
        return;
    const bool isRule = item.part == Part::State;
    ExpressionContext context = m_document.contextOf({item, Field::When});
    const auto uses = [item, scope = context.scope] { return nameUsesIn(scope(), item.id); };
    const std::optional<QString> label = isRule ? std::nullopt : arrowLabel(drawn().transitions[item.id], uses());
    const auto apply = [=, this](const QString& source) {
        m_document.editMachine(label ? tr("Edit a transition") : tr("Edit a condition"), [&](Machine& machine) {
            if (label)
                machine.transitions.edit(item.id) = withArrowLabel(machine.transitions[item.id], source, uses());
            else
                (isRule ? machine.states.edit(item.id).rule.when : machine.transitions.edit(item.id).when) = source;
        });
    };
    if (label)
        context.expressionIn = [uses](const QString& text) { return conditionInLabel(text, uses()); };
    const QString condition = isRule ? drawn().states[item.id].rule.when : drawn().transitions[item.id].when;
    const render::ArrowShape* arrow = isRule ? nullptr : figure().arrowOf(item.id);
    open(InPlace::forExpression(this, context, label.value_or(condition),
                                label ? tr("health < 25, after 6 s, hit [armour < 1] / flinch()")
                                      : tr("Condition, such as health < 25"),
                                apply),
         arrow ? arrow->label.center() : figure().rectOf(drawn(), item).center());
}

bool DiagramView::renameSelected() {
    const Item item = m_document.selection().items.value(0);
    const bool isDrawn = item.part == Part::Transition || (item.part == Part::State && item.id != rootState);
    if (!(isDrawn || hasSelectedComment()) || !isVisible())
        return false;
    if (m_drawing.defers([this] { renameSelected(); }))
        return true;
    if (hasSelectedComment())
        editComment(m_marks.selectedComment, drawn().diagram.comments[m_marks.selectedComment]);
    else if (item.part == Part::Transition)
        editCondition(item);
    else
        editName(item.id);
    return true;
}

void DiagramView::removeSelected() {
    if (m_drawing.defers([this] { removeSelected(); }))
        return;
    holdStill();
    if (hasSelectedComment()) {
        m_document.editMachine(
            tr("Delete"), [this](Machine& machine) { machine.diagram.comments.removeAt(m_marks.selectedComment); });
        return;
    }
    removeItems(m_document, m_document.selection().items,
                [this](Machine& machine) { keepEmptiedInPlace(machine, figure()); });
}

void DiagramView::cut() {
    if (m_drawing.defers([this] { cut(); }))
        return;
    holdStill();
    cutStates(m_document, [this](Machine& machine) { keepEmptiedInPlace(machine, figure()); });
}

void DiagramView::selectEverything() {
    if (m_drawing.defers([this] { selectEverything(); }))
        return;
    QList<Item> items;
    for (const StateId state : std::as_const(figure().order))
        if (state != m_top || state == rootState)
            items << Item{Part::State, state};
    m_document.selectItems(items);
}

void DiagramView::copy() {
    copyStates(m_document.value(), m_document.machine(), m_document.selection().idsOf(Part::State));
}

void DiagramView::paste() {
    if (m_drawing.defers([this] { paste(); }))
        return;
    const QPointF point = toScene(m_pointer.value_or(QPointF()));
    const StateId parent = m_pointer ? parentAt(figure(), point) : m_top;
    try {
        pasteIntoMachine(m_document, QApplication::clipboard()->text(), parent,
                         m_pointer ? std::optional(point - figure().states[parent].origin) : std::nullopt);
        revealAllSelected();
    } catch (const Error& error) {
        emit m_document.messageWanted(tr("Nothing was pasted. %1").arg(error.message()));
    }
}

void DiagramView::duplicate() {
    holdStill();
    if (!hasSelectedComment()) {
        duplicateStates(m_document);
        revealAllSelected();
        return;
    }
    m_document.editMachine(tr("Duplicate"), [this](Machine& machine) {
        QList<Comment>& comments = machine.diagram.comments;
        comments << comments.at(std::exchange(m_marks.selectedComment, countOf(comments)));
        comments.last().position += QPointF(30, 30);
    });
}

void DiagramView::revealAllSelected() {
    if (m_drawing.defers([this] { revealAllSelected(); }))
        return;
    QRectF area;
    for (const Item item : m_document.selection().items)
        area |= figure().rectOf(drawn(), item);
    reveal(area);
}

void DiagramView::arrange(Arranging how) {
    if (m_drawing.defers([=, this] { arrange(how); }))
        return;
    holdStill();
    arrangeStates(m_document, figure(), how);
}

void DiagramView::nudge(QPointF by) {
    if (m_drawing.defers([=, this] { nudge(by); }))
        return;
    holdStill();
    const QList<StateId> states = edits::outermost(drawn(), m_document.selection().idsOf(Part::State));
    if (states.size() == 1 && figure().states[states.first()].isStacked && by.y() != 0) {
        moveInList(states.first(), by.y() < 0 ? -1 : 1);
        return;
    }
    const auto move = [&](Machine& machine) {
        render::pinPositions(machine, figure());
        shiftPositions(machine, figure(), states, by);
        if (hasSelectedComment())
            machine.diagram.comments[m_marks.selectedComment].position += by;
    };
    m_document.editMachine(tr("Move"), move, m_nudging);
}

/// Steps over states and arrows alike, so that the keyboard reaches everything.
void DiagramView::selectToward(QPointF direction, bool extends) {
    if (m_drawing.defers([=, this] { selectToward(direction, extends); }))
        return;
    QList<std::pair<Item, QPointF>> stops;
    for (const StateId state : std::as_const(figure().order))
        stops << std::pair(Item{Part::State, state}, figure().states[state].titleRect().center());
    for (const render::ArrowShape& arrow : figure().arrows)
        if (!extends)
            stops << std::pair(Item{Part::Transition, arrow.id}, arrow.label.center());
    const QList<Item> selected = m_document.selection().items;
    const auto from = std::ranges::find(stops, selected.value(selected.size() - 1), &std::pair<Item, QPointF>::first);
    std::optional<Item> best;
    double least = std::numeric_limits<double>::infinity();
    for (const auto& [item, point] : stops) {
        const QPointF offset = from == stops.end() ? direction : point - from->second;
        const double ahead = QPointF::dotProduct(offset, direction);
        const double cost = ahead + 2.5 * std::abs(QPointF::dotProduct(offset, perpendicular(direction)));
        if (ahead > 0 && cost < least && !selected.contains(item)) {
            least = cost;
            best = item;
        }
    }
    if (!best)
        return;
    m_document.selectItems(extends ? selected + QList{*best} : QList{*best});
    reveal(figure().rectOf(drawn(), *best));
}

} // namespace sandtable::ui
