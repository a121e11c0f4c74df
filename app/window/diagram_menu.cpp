#include "window/diagram_menu.h"

#include <QMenu>

namespace sandtable::ui {
namespace {

bool applies(DiagramMenu::For subject, const Machine& machine, const Selection& selection) {
    using enum DiagramMenu::For;
    const QList<StateId> states = selection.idsOf(Part::State);
    const bool hasTransitions = !selection.idsOf(Part::Transition).isEmpty();
    switch (subject) {
    case Canvas: return true;
    case Items: return hasTransitions || !states.isEmpty();
    case States: return !states.isEmpty();
    case Several: return states.size() > 1;
    case Parents:
        return std::ranges::any_of(states, [&](StateId id) { return !machine.states[id].children.isEmpty(); });
    case Containers: return states.value(0, rootState) != rootState && isContainer(machine.states[states.first()].kind);
    case Sequences:
        return !states.isEmpty() &&
               (machine.states[states.first()].kind == StateKind::Sequence || isStep(machine, states.first()));
    case Rules: return std::ranges::any_of(states, [&](StateId id) { return isRule(machine, id); });
    case Transitions: return hasTransitions;
    case Named: {
        const Item item = selection.items.value(0);
        return item.part == Part::Transition ? !machine.transitions[item.id].on.isEmpty()
                                             : item != Item{Part::State, rootState};
    }
    }
    return false;
}

} // namespace

void DiagramMenu::fill(QMenu& menu, const Machine& machine, const Selection& selection) const {
    for (const QList<Offer>& group : m_groups) {
        menu.addSeparator();
        for (const Offer& offer : group)
            if (applies(offer.subject, machine, selection))
                menu.addAction(offer.action);
    }
}

} // namespace sandtable::ui
