// DiagramView's edits of steps, tasks and outcomes.
#include "diagram/diagram_view.h"

#include "base/lists.h"
#include "diagram/in_place.h"
#include "edits/structure.h"
#include "formats/state_keys.h"
#include "model/machine_fields.h"

namespace sandtable::ui {

void DiagramView::addStep() {
    if (m_drawing.defers([this] { addStep(); }))
        return;
    StateId state = m_document.selection().idsOf(Part::State).value(0, rootState);
    if (drawn().states[state].kind == StateKind::Sequence) {
        askForStep(state, countOf(drawn().states[state].children));
        return;
    }
    while (state != rootState && !isStep(drawn(), state))
        state = drawn().states[state].parent;
    if (state == rootState)
        emit m_document.messageWanted(tr("Select a sequence, or the step that the new one is to follow."));
    else
        askForStep(drawn().states[state].parent, figure().states[state].rank);
}

void DiagramView::askForStep(StateId sequence, int position) {
    if (m_drawing.defers([=, this] { askForStep(sequence, position); }))
        return;
    const auto added = std::make_shared<StateId>(noId);
    const auto add = [=, this](const QString& name) {
        if (findState(drawn(), name) != noId)
            return tr("The name “%1” is taken.").arg(name);
        if (name.isEmpty())
            return QString();
        m_document.edit(tr("Add a step"), [&](Document& document, Selection& selected) {
            Machine& machine = document.machines[selected.machine];
            const StateId step = addStateAt(machine, figure(), sequence, {}, name);
            edits::moveState(machine, step, sequence, position);
            selected = {selected.machine, selected.scenario, Selection::Subject::Machine, {{Part::State, step}}};
        });
        *added = findState(m_document.machine(), name);
        return QString();
    };
    InPlace* field = InPlace::forName(this, {}, add);
    field->explain(tr("Enter: next step · Tab: its task"));
    const auto goOn = [=, this] {
        if (*added != noId)
            askForStep(sequence, position + 1);
    };
    connect(field, &InPlace::confirmed, this, goOn);
    connect(field, &InPlace::tabbed, this, [=, this] {
        const auto askForTask = [=, this] { connect(editKey(*added, Field::Task), &InPlace::confirmed, this, goOn); };
        if (*added != noId && !m_drawing.defers(askForTask))
            askForTask();
    });
    const render::StateShape& shape = figure().states[sequence];
    const StateId following = drawn().states[sequence].children.value(position, noId);
    const QRectF row = !shape.isShown || shape.addStepRect().isEmpty()
                           ? figure().rectOf(drawn(), {Part::State, sequence})
                       : following == noId ? shape.addStepRect()
                                           : figure().states[following].titleRect();
    open(field, {row.left() + field->width() / zoom() / 2, row.center().y() + 4});
}

void DiagramView::editTask() {
    if (m_drawing.defers([this] { editTask(); }))
        return;
    const StateId state = m_document.selection().idsOf(Part::State).value(0, rootState);
    if (state == rootState || !isContainer(drawn().states[state].kind))
        emit m_document.messageWanted(tr("Select the state, rule or step that is to have the task."));
    else
        editKey(state, Field::Task);
}

InPlace* DiagramView::editKey(StateId state, Field field) {
    const auto member = std::ranges::find(taskExpressionKeys, field, &ExpressionKey::field)->member;
    const FieldInfo info = infoOf(member);
    const auto apply = [=, this](const QString& source) {
        m_document.editMachine(tr("Edit “%1”").arg(info.translatedLabel()),
                               [&](Machine& machine) { machine.states.edit(state).*member = source; });
    };
    const Item item{Part::State, state};
    InPlace* editor =
        InPlace::forExpression(this, m_document.contextOf({item, field}), drawn().states[state].*member,
                               field == Field::Task ? tr("Task, such as moveTo(home)") : info.translatedHelp(), apply);
    editor->focusProxy()->setAccessibleName(info.translatedLabel());
    const render::StateShape& shape = figure().states[state];
    open(editor, shape.isShown ? shape.lineRect(field).topLeft() + QPointF(editor->width() / zoom() / 2 - 8, 8)
                               : figure().rectOf(drawn(), item).center());
    return editor;
}

bool DiagramView::canAwait(render::Outcome outcome) {
    const QString word = render::wordFor(outcome);
    const Site site{{Part::Transition, noId}, Field::When};
    const Checked checked = m_document.contextOf(site).scope()->check(site, word);
    if (checked.tree.binding.kind == expr::SymbolKind::Builtin)
        return true;
    emit m_document.messageWanted(
        checked.tree.binding.kind == expr::SymbolKind::None && !checked.mistakes.empty()
            ? checked.mistakes.front().message
            : tr("This machine has a “%1” of its own, which hides the outcome. Rename that first.").arg(word));
    return false;
}

void DiagramView::moveInList(StateId state, int by) {
    const StateId parent = drawn().states[state].parent;
    const int position = std::max(0, figure().states[state].rank - 1 + by);
    m_document.editMachine(tr("Reorder"),
                           [&](Machine& machine) { edits::moveState(machine, state, parent, position); });
}

} // namespace sandtable::ui
