#include "formats/outline.h"

#include "formats/sandtable/document_file.h"

namespace sandtable::test {

QStringList arrowsOf(const Machine& machine) {
    QStringList lines;
    for (const TransitionId id : allTransitions(machine)) {
        const Transition& transition = machine.transitions[id];
        QString line = displayName(machine, transition.source) + " -> " + targetName(machine, transition) + ':';
        if (!transition.on.isEmpty())
            line += " on " + transition.on;
        if (!transition.when.isEmpty())
            line += ' ' + transition.when;
        if (!transition.actions.isEmpty())
            line += " / " + transition.actions.join("; ");
        lines << line;
    }
    return lines;
}

QStringList inputsOf(const Machine& machine) {
    QStringList lines;
    for (const Declaration& input : machine.inputs)
        lines << input.name + ": " + typeNameOf(input);
    return lines;
}

QByteArray statesOf(const Machine& machine) {
    Machine bare;
    bare.states = machine.states;
    bare.transitions = machine.transitions;
    // Naming the first child as the initial one changes nothing.
    for (const StateId id : statesInside(bare) + QList<StateId>{rootState})
        if (!bare.states[id].children.isEmpty() && bare.states[id].initial == bare.states[id].children.first())
            bare.states.edit(id).initial = noId;
    return writeDocument({.machines = {bare}});
}

} // namespace sandtable::test
