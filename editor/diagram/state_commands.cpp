#include "diagram/state_commands.h"

#include "document/consent.h"
#include "edits/structure.h"
#include "render/figure.h"

namespace sandtable::ui {
namespace {

std::function<void(Machine&)> onEachSelected(const OpenDocument& document, void (*change)(Machine&, StateId)) {
    return [change,
            states = edits::outermost(document.machine(), document.selection().idsOf(Part::State))](Machine& machine) {
        for (const StateId state : states)
            change(machine, state);
    };
}

} // namespace

bool groupStates(OpenDocument& document) {
    return restructure(document, OpenDocument::tr("Group"), [](Document& value, Selection& selected) {
        const StateId group =
            edits::group(value.machines[selected.machine], selected.idsOf(Part::State), OpenDocument::tr("Group"));
        selected.items = {{Part::State, group}};
    });
}

void ungroupStates(OpenDocument& document) {
    restructureMachine(document, OpenDocument::tr("Ungroup"), onEachSelected(document, edits::ungroup));
}

void foldStates(OpenDocument& document) {
    document.editMachine(OpenDocument::tr("Fold"), onEachSelected(document, [](Machine& machine, StateId state) {
                             if (!machine.states[state].children.isEmpty())
                                 machine.diagram.placements.edit(state).folded ^= true;
                         }));
}

void makeInitial(OpenDocument& document) {
    document.editMachine(OpenDocument::tr("Make initial"),
                         onEachSelected(document, [](Machine& machine, StateId state) {
                             if (machine.states[machine.states[state].parent].kind == StateKind::Plain &&
                                 !isHistory(machine.states[state].kind))
                                 edits::setInitial(machine, state);
                         }));
}

void straightenArrows(OpenDocument& document) {
    const QList<TransitionId> selected = document.selection().idsOf(Part::Transition);
    document.editMachine(OpenDocument::tr("Straighten"), [&](Machine& machine) {
        for (const TransitionId id : selected)
            machine.diagram.routes.remove(id);
    });
}

} // namespace sandtable::ui
