#include "panels/contents.h"

#include "document/titles.h"
#include "edits/structure.h"

namespace sandtable::ui {
namespace {

template <class T>
int appendNamed(QList<T>& list, const QStringList& taken, const QString& wanted, T item) {
    item.name = unusedName(wanted, [&](const QString& name) { return taken.contains(name); }, {});
    list << item;
    return countOf(list) - 1;
}

int appendDeclaration(Machine& machine, Part part) {
    const QStringList taken = namesOf(machine.parameters + machine.variables + machine.inputs) +
                              namesOf(machine.actions) + namesOf(machine.events) + namesOf(machine.enums);
    switch (part) {
    case Part::Parameter: return appendNamed(machine.parameters, taken, "parameter", {.type = "number"});
    case Part::Variable: return appendNamed(machine.variables, taken, "variable", {.type = "number"});
    case Part::Input: return appendNamed(machine.inputs, taken, "Input", {.type = "bool"});
    case Part::Action: return appendNamed(machine.actions, taken, "Action", {});
    case Part::Event: return appendNamed(machine.events, taken, "event", {});
    default: return appendNamed(machine.enums, taken, "Enum", {.values = {"First", "Second"}});
    }
}

template <class T>
int appendCopy(QList<T>& list, int original) {
    T copy = list.at(original);
    copy.id = nextId(list);
    copy.name = unusedNameIn(list, copy.name);
    list << copy;
    return countOf(list) - 1;
}

void removeMachine(Document& document, int index) {
    const QString name = document.machines.takeAt(index).name;
    for (Scenario& scenario : document.scenarios) {
        for (Piece& piece : scenario.pieces) {
            if (piece.machine == name && indexNamed(document.machines, name) < 0) {
                piece.machine.clear();
                piece.parameters.clear();
            }
        }
    }
}

} // namespace

void addDeclaration(OpenDocument& document, Part part) {
    document.edit(OpenDocument::tr("Add"), [&](Document& value, Selection& selected) {
        selected = {selected.machine,
                    selected.scenario,
                    Selection::Subject::Machine,
                    {{part, appendDeclaration(value.machines[selected.machine], part)}}};
    });
}

void addMachine(OpenDocument& document) {
    document.edit(OpenDocument::tr("Add a machine"), [](Document& value, Selection& selected) {
        value.machines << newMachine(value);
        addDefaultScenario(value, value.machines.last());
        selected = {countOf(value.machines) - 1, countOf(value.scenarios) - 1};
    });
}

void addScenario(OpenDocument& document) {
    document.edit(OpenDocument::tr("Add a scenario"), [&](Document& value, Selection& selected) {
        const Map& like = document.scenario().map;
        Scenario scenario{.id = nextId(value.scenarios),
                          .name = unusedNameIn(value.scenarios, OpenDocument::tr("Scenario"))};
        scenario.map.scale = like.scale;
        scenario.map.rows = QStringList(20, QString(30, scenario.map.terrain.first().symbol.front()));
        scenario.teams = {{OpenDocument::tr("Red")}, {OpenDocument::tr("Blue")}};
        value.scenarios << scenario;
        selected = {selected.machine, countOf(value.scenarios) - 1, Selection::Subject::Scenario};
    });
}

void duplicateSubject(OpenDocument& document) {
    document.edit(OpenDocument::tr("Duplicate"), [](Document& value, Selection& selected) {
        if (selected.subject == Selection::Subject::Machine)
            selected = {appendCopy(value.machines, selected.machine), selected.scenario};
        else
            selected = {selected.machine, appendCopy(value.scenarios, selected.scenario), selected.subject};
    });
}

void removeSelection(OpenDocument& document) {
    document.edit(OpenDocument::tr("Delete"), [&](Document& value, Selection& selected) {
        const bool isMachine = selected.subject == Selection::Subject::Machine;
        if (!selected.items.isEmpty())
            edits::remove(value.machines[selected.machine], std::exchange(selected.items, {}));
        else if (!selected.pieces.isEmpty())
            value.scenarios[selected.scenario].pieces.removeIf(
                [&](const Piece& piece) { return selected.pieces.contains(piece.id); });
        else if ((isMachine ? value.machines.size() : value.scenarios.size()) == 1)
            emit document.messageWanted(OpenDocument::tr("A document keeps at least one machine and one scenario."));
        else if (isMachine)
            removeMachine(value, selected.machine);
        else
            value.scenarios.removeAt(selected.scenario);
    });
}

void declareAllUnknown(OpenDocument& document) {
    const QStringList kinds = namesOf(document.value().kinds);
    document.editMachine(OpenDocument::tr("Declare unknown names"), [&](Machine& machine) {
        MachineScope scope(machine, kinds);
        forEachSource(document.machine(), [&](const Site& site, const QString& source) {
            const Checked checked = scope.check(site, source);
            if (checked.mistakes.empty() || site.field == Field::Preview)
                return;
            declareUnknownNames(machine, checked, scope);
            scope = MachineScope(machine, kinds);
        });
    });
}

} // namespace sandtable::ui
