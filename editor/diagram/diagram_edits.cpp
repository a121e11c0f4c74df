// The edits of DiagramView that are not drags.
#include "diagram/diagram_view.h"

#include "base/error.h"
#include "base/geometry.h"
#include "diagram/in_place.h"
#include "document/clipboard.h"
#include "document/consent.h"
#include "document/removing.h"
#include "edits/structure.h"
#include "formats/label_grammar.h"

#include <QApplication>
#include <QClipboard>

namespace sandtable::ui {

void DiagramView::open(InPlace* field, QPointF at) {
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
    const QRectF beside = selected.isEmpty() ? QRectF() : m_figure.states[selected.first()].box;
    QPointF spot =
        selected.isEmpty() ? toScene(QRectF(rect()).center()) : QPointF(beside.right() + 200, beside.center().y());
    const auto isTaken = [&](StateId state) {
        return m_figure.states[state].box.adjusted(-70, -40, 70, 40).contains(spot) && !m_figure.states[state].isOpen;
    };
    while (std::ranges::any_of(m_figure.order, isTaken))
        spot.ry() += 40;
    return spot;
}

void DiagramView::addState(StateKind kind, std::optional<QPointF> at) {
    const QPointF point = at.value_or(freeSpot());
    // Asked for on a state, such as an empty priority state, it goes inside that.
    const auto holdsStates = [&](StateId state) { return isContainer(m_machine.states[state].kind); };
    const StateId parent = at ? std::max(rootState, stateAt(m_figure, point, holdsStates)) : parentAt(m_figure, point);
    const auto add = [=, this](const QString& name) {
        if (name.isEmpty())
            return QString();
        if (findState(m_machine, name) != noId)
            return tr("The name “%1” is taken.").arg(name);
        m_document.edit(tr("Add a state"), [&](Document& document, Selection& selected) {
            const StateId state = addStateAt(document.machines[selected.machine], m_figure, parent, point, name, kind);
            selected = {selected.machine, selected.scenario, Selection::Subject::Machine, {{Part::State, state}}};
        });
        return QString();
    };
    InPlace* field = InPlace::forName(this, {}, add);
    if (kind == StateKind::Sequence)
        connect(field, &InPlace::confirmed, this, [this, before = m_machine.states] {
            if (m_machine.states != before)
                addStep();
        });
    open(field, point);
}

void DiagramView::addTransition(render::Outcome outcome) {
    const QList<StateId> states = m_document.selection().idsOf(Part::State);
    if (states.isEmpty() || states.value(1, noId) == rootState)
        return;
    if (outcome != render::Outcome::None && (states.first() == rootState || !canAwait(outcome)))
        return;
    TransitionId added = noId;
    const QPointF spot = freeSpot();
    m_document.edit(tr("Add a transition"), [&](Document& document, Selection& selected) {
        Machine& machine = document.machines[selected.machine];
        StateId parent = parentAt(m_figure, spot);
        while (parent != rootState && (machine.states[parent].kind == StateKind::Sequence ||
                                       (isStep(machine, parent) && !isInside(machine, states.first(), parent))))
            parent = machine.states[parent].parent;
        const StateId target = states.size() > 1 ? reachableTarget(machine, states.first(), states[1])
                                                 : addStateAt(machine, m_figure, parent, spot, tr("State"));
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
    const StateId source = m_document.selection().idsOf(Part::State).value(0, rootState);
    if (!isContainer(m_machine.states[source].kind)) {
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
    if (!m_machine.transitions.contains(transition))
        return; // Its new target was one state too many.
    const auto askCondition = [=, this] {
        if (m_machine.transitions[transition].when.isEmpty())
            editCondition({Part::Transition, transition});
    };
    if (hasNewTarget)
        connect(editName(m_machine.transitions[transition].target), &InPlace::confirmed, this, askCondition);
    else
        askCondition();
}

InPlace* DiagramView::editName(StateId state) {
    const Item item{Part::State, state};
    InPlace* field = InPlace::forName(this, m_machine.states[state].name,
                                      [=, this](const QString& name) { return renameItem(m_document, item, name); });
    open(field, m_figure.states[state].isShown ? m_figure.states[state].titleRect().center()
                                               : m_figure.rectOf(m_machine, item).center());
    return field;
}

void DiagramView::editCondition(Item item) {
    const bool isRule = item.part == Part::State;
    const std::optional<QString> trigger = isRule ? std::nullopt : typedTrigger(m_machine.transitions[item.id]);
    const auto apply = [=, this](const QString& source) {
        m_document.editMachine(tr("Edit a condition"), [&](Machine& machine) {
            if (trigger)
                machine.transitions.edit(item.id) = withTypedTrigger(machine.transitions[item.id], source);
            else
                (isRule ? machine.states.edit(item.id).rule.when : machine.transitions.edit(item.id).when) = source;
        });
    };
    ExpressionContext context = m_document.contextOf({item, Field::When});
    if (trigger)
        context.expressionIn = conditionInTrigger;
    const QString condition = isRule ? m_machine.states[item.id].rule.when : m_machine.transitions[item.id].when;
    const render::ArrowShape* arrow = isRule ? nullptr : m_figure.arrowOf(item.id);
    open(InPlace::forExpression(
             this, context, trigger.value_or(condition),
             trigger ? tr("Such as health < 25, on alarm, every 2 s") : tr("Condition, such as health < 25"), apply),
         arrow ? arrow->label.center() : m_figure.rectOf(m_machine, item).center());
}

bool DiagramView::renameSelected() {
    const Item item = m_document.selection().items.value(0);
    const bool isDrawn = item.part == Part::Transition || (item.part == Part::State && item.id != rootState);
    if (!isDrawn || !isVisible())
        return false;
    if (item.part == Part::Transition)
        editCondition(item);
    else
        editName(item.id);
    return true;
}

void DiagramView::removeSelected() {
    holdStill();
    removeItems(m_document, m_document.selection().items,
                [this](Machine& machine) { keepEmptiedInPlace(machine, m_figure); });
}

void DiagramView::cut() {
    holdStill();
    cutStates(m_document, [this](Machine& machine) { keepEmptiedInPlace(machine, m_figure); });
}

void DiagramView::selectEverything() {
    QList<Item> items;
    for (const StateId state : std::as_const(m_figure.order))
        items << Item{Part::State, state};
    m_document.selectItems(items);
}

void DiagramView::copy() {
    copyStates(m_document.value(), m_machine, m_document.selection().idsOf(Part::State));
}

void DiagramView::paste() {
    const QPointF point = toScene(m_pointer.value_or(QPointF()));
    const StateId parent = m_pointer ? parentAt(m_figure, point) : rootState;
    try {
        pasteIntoMachine(m_document, QApplication::clipboard()->text(), parent,
                         m_pointer ? std::optional(point - m_figure.states[parent].origin) : std::nullopt);
        QRectF pasted;
        for (const Item item : m_document.selection().items)
            pasted |= m_figure.rectOf(m_machine, item);
        reveal(pasted);
    } catch (const Error& error) {
        emit m_document.messageWanted(tr("Nothing was pasted. %1").arg(error.message()));
    }
}

void DiagramView::nudge(QPointF by) {
    holdStill();
    const QList<StateId> states = edits::outermost(m_machine, m_document.selection().idsOf(Part::State));
    if (states.size() == 1 && m_figure.states[states.first()].isStacked && by.y() != 0) {
        moveInList(states.first(), by.y() < 0 ? -1 : 1);
        return;
    }
    const auto move = [&](Machine& machine) {
        render::pinPositions(machine, m_figure);
        for (const StateId state : states)
            if (!m_figure.states[state].isStacked)
                *machine.diagram.placements.edit(state).position += by;
    };
    m_document.editMachine(tr("Move"), move, m_nudging);
}

/// Steps over states and arrows alike, so that the keyboard reaches everything.
void DiagramView::selectToward(QPointF direction, bool extends) {
    QList<std::pair<Item, QPointF>> stops;
    for (const StateId state : std::as_const(m_figure.order))
        stops << std::pair(Item{Part::State, state}, m_figure.states[state].titleRect().center());
    for (const render::ArrowShape& arrow : extends ? std::vector<render::ArrowShape>() : m_figure.arrows)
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
    reveal(m_figure.rectOf(m_machine, *best));
}

} // namespace sandtable::ui
