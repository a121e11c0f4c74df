#include "diff/editing.h"

#include "base/error.h"
#include "diff/conflicts.h"
#include "edits/rename.h"
#include "edits/structure.h"
#include "formats/sandtable/document_file.h"

#include <numeric>

namespace sandtable::test {

Document reopened(const Document& document) {
    return readDocument(writeDocument(document));
}

Document edited(Document document, const DocumentEdit& edit) {
    edit(document);
    return reopened(document);
}

QByteArray logicOf(Document document) {
    document.conflicts.clear();
    for (Machine& machine : document.machines)
        machine.diagram = {};
    return writeDocument(document);
}

State& stateIn(Document& document, const QString& name) {
    const StateId state = findState(document.machines[0], name);
    if (state == noId)
        throw Error("There is no state " + name);
    return document.machines[0].states.edit(state);
}

Transition& arrowIn(Document& document, const QString& source, const QString& target) {
    Machine& machine = document.machines[0];
    for (const TransitionId id : stateIn(document, source).transitions)
        if (targetName(machine, machine.transitions[id]) == target)
            return machine.transitions.edit(id);
    throw Error("There is no transition to " + target);
}

TransitionId addArrow(Document& document, const QString& source, const QString& target, const QString& when) {
    Machine& machine = document.machines[0];
    return addTransition(machine,
                         {.source = findState(machine, source), .target = findState(machine, target), .when = when});
}

void removeState(Document& document, const QString& name) {
    edits::remove(document.machines[0], {{Part::State, findState(document.machines[0], name)}});
}

void moveState(Document& document, const QString& name, const QString& parent) {
    Machine& machine = document.machines[0];
    edits::moveState(machine, findState(machine, name), parent.isEmpty() ? rootState : findState(machine, parent));
}

void renameThing(Document& document, const QString& name, const QString& newName) {
    const edits::References references(document);
    const auto found = std::ranges::find_if(references.all(), [&](const edits::Reference& reference) {
        return reference.text == name && (reference.role == edits::Role::Declaration || reference.key == u"on");
    });
    if (found == references.all().end())
        throw Error("Nothing is called " + name);
    if (const QString refusal = edits::rename(document, found->symbol, newName); !refusal.isEmpty())
        throw Error(refusal);
}

QStringList changeLines(const Document& before, const Document& after) {
    const diff::Difference difference(before, after);
    QStringList lines;
    for (const diff::Change& change : difference.changes())
        lines << diff::kindName(change.kind) + ": " + change.text;
    return lines;
}

QStringList conflictLines(const Document& merged) {
    QStringList lines;
    if (const std::optional<diff::Difference> open = diff::openConflicts(merged))
        std::ranges::transform(open->changes(), std::back_inserter(lines), diff::conflictText);
    return lines;
}

QList<int> allOf(const diff::Difference& difference) {
    QList<int> all(difference.changes().size());
    std::iota(all.begin(), all.end(), 0);
    return all;
}

} // namespace sandtable::test
