#include "diagram/state_commands.h"

#include "edits/structure.h"
#include "render/figure.h"

namespace sandtable::ui {
namespace {

void editEachSelected(OpenDocument& document, const QString& title,
                      const std::function<void(Machine&, StateId)>& change) {
    const QList<StateId> states = edits::outermost(document.machine(), document.selection().idsOf(Part::State));
    document.editMachine(title, [&](Machine& machine) {
        for (const StateId state : states)
            change(machine, state);
    });
}

} // namespace

bool groupStates(OpenDocument& document) {
    StateId group = noId;
    document.edit(OpenDocument::tr("Group"), [&](Document& value, Selection& selected) {
        group = edits::group(value.machines[selected.machine], selected.idsOf(Part::State), OpenDocument::tr("Group"));
        if (group != noId)
            selected.items = {{Part::State, group}};
    });
    return group != noId;
}

void ungroupStates(OpenDocument& document) {
    editEachSelected(document, OpenDocument::tr("Ungroup"), edits::ungroup);
}

void foldStates(OpenDocument& document) {
    editEachSelected(document, OpenDocument::tr("Fold"), [](Machine& machine, StateId state) {
        if (!machine.states[state].children.isEmpty())
            machine.diagram.placements.edit(state).folded ^= true;
    });
}

void makeInitial(OpenDocument& document) {
    editEachSelected(document, OpenDocument::tr("Make initial"), [](Machine& machine, StateId state) {
        if (machine.states[machine.states[state].parent].kind == StateKind::Plain &&
            !isHistory(machine.states[state].kind))
            edits::setInitial(machine, state);
    });
}

void straightenArrows(OpenDocument& document) {
    const QList<TransitionId> selected = document.selection().idsOf(Part::Transition);
    document.editMachine(OpenDocument::tr("Straighten"), [&](Machine& machine) {
        for (const TransitionId id : selected)
            machine.diagram.routes.remove(id);
    });
}

} // namespace sandtable::ui
