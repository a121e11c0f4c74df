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

QString whyNotInitial(const Machine& machine, StateId state) {
    const QString& name = machine.states[state].name;
    if (isHistory(machine.states[state].kind))
        return OpenDocument::
            tr("“%1” is a history, which has nothing to remember at the start. To go on where its group left off, lead the arrows into the group to it.")
                .arg(name);
    if (isRule(machine, state))
        return OpenDocument::tr(
                   "“%1” is a rule, and rules have no initial one: the first that applies, or the best, is taken.")
            .arg(name);
    if (isStep(machine, state))
        return OpenDocument::tr("“%1” is a step, and a sequence begins with its first. Drag it to the top.").arg(name);
    if (machine.states[machine.states[state].parent].kind == StateKind::Parallel)
        return OpenDocument::tr("“%1” is a region, and all regions start together.").arg(name);
    return {};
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
    const QList<StateId> states = edits::outermost(document.machine(), document.selection().idsOf(Part::State));
    QString refusal = states.isEmpty() ? OpenDocument::tr("Select the state to start in.") : QString();
    document.editMachine(OpenDocument::tr("Make initial"), [&](Machine& machine) {
        for (const StateId state : states) {
            if (const QString why = whyNotInitial(machine, state); why.isEmpty())
                edits::setInitial(machine, state);
            else
                refusal = why;
        }
    });
    if (!refusal.isEmpty())
        emit document.messageWanted(refusal);
}

void straightenArrows(OpenDocument& document) {
    const QList<TransitionId> selected = document.selection().idsOf(Part::Transition);
    document.editMachine(OpenDocument::tr("Straighten"), [&](Machine& machine) {
        for (const TransitionId id : selected)
            machine.diagram.routes.edit(id) = {.textWidth = machine.diagram.routes[id].textWidth};
    });
}

} // namespace sandtable::ui
