#include "formats/left_out.h"

#include "base/lists.h"
#include "base/tr.h"
#include "formats/labels.h"
#include "model/site.h"

namespace sandtable {

QStringList declarationNotices(const Machine& machine) {
    const QStringList declared = namesOf(machine.parameters + machine.variables + machine.inputs) +
                                 namesOf(machine.actions) + namesOf(machine.events) + namesOf(machine.enums) +
                                 namesOf(machine.functions) + namesOf(machine.curves);
    QStringList notices;
    if (!declared.isEmpty())
        notices << Tr::tr("Declarations, with their values and previews, are left out: %1.").arg(declared.join(", "));
    for (const Event& event : machine.events)
        if (!event.keep.isEmpty())
            notices << Tr::tr("The “keep” of the event “%1” is left out.").arg(event.name);
    for (const StateId id : statesInside(machine))
        if (const State& state = machine.states[id]; !state.machine.isEmpty())
            notices << Tr::tr("The machine “%1” inside “%2” is left out.").arg(state.machine, state.name);
    return notices;
}

QStringList transitionNotices(const Machine& machine) {
    QStringList described;
    for (const TransitionId id : allTransitions(machine))
        if (!(machine.transitions[id].name + machine.transitions[id].note).isEmpty())
            described << describe(machine, {Part::Transition, id});
    if (described.isEmpty())
        return {};
    return {Tr::tr("The names and notes of transitions are left out: %1.").arg(described.join(", "))};
}

QStringList libraryNotices(const Document& document, const Machine& machine) {
    const QStringList used = undeclaredAmong(namesOf(document.functions) + namesOf(document.curves), machine);
    if (used.isEmpty())
        return {};
    return {Tr::tr("The document's functions and curves are left out: %1.").arg(used.join(", "))};
}

} // namespace sandtable
