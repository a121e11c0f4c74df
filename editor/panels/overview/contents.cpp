#include "panels/overview/contents.h"

#include "base/error.h"
#include "document/duplicating.h"
#include "document/titles.h"
#include "edits/curves.h"
#include "edits/owners.h"
#include "edits/structure.h"
#include "formats/sandtable/document_file.h"

namespace sandtable::ui {
namespace {

template <class T>
int appendNamed(QList<T>& list, const QStringList& taken, const QString& wanted, T item) {
    item.name = unusedName(wanted, [&](const QString& name) { return taken.contains(name); }, {});
    list << item;
    return countOf(list) - 1;
}

QStringList namesTakenIn(const Document& document, const Machine& machine) {
    return edits::bareNames(machine) + edits::bareNames(commonOf(document)) + namesOf(machine.events) +
           namesOf(machine.enums);
}

int appendDeclaration(Machine& machine, const QStringList& taken, Part part) {
    switch (part) {
    case Part::Parameter: return appendNamed(machine.parameters, taken, "parameter", {.type = expr::Base::Number});
    case Part::Variable: return appendNamed(machine.variables, taken, "variable", {.type = expr::Base::Number});
    case Part::Input: return appendNamed(machine.inputs, taken, "Input", {.type = expr::Base::Bool});
    case Part::Action: return appendNamed(machine.actions, taken, "Action", {});
    case Part::Event: return appendNamed(machine.events, taken, "event", {});
    case Part::Enum: return appendNamed(machine.enums, taken, "Enum", {.values = {"First", "Second"}});
    case Part::Function: return appendNamed(machine.functions, taken, "Function", {.value = "true"});
    case Part::Curve:
        return appendNamed(machine.curves, taken, "Curve", {.points = edits::presetPoints(edits::Preset::Linear, {})});
    case Part::Machine:
    case Part::State:
    case Part::Transition: break;
    }
    return noId;
}

int appendCopyOf(Machine& machine, const QStringList& taken, Item original) {
    const auto append = [&](auto& list) {
        return appendNamed(list, taken, list.at(original.id).name, list.at(original.id));
    };
    switch (original.part) {
    case Part::Parameter: return append(machine.parameters);
    case Part::Variable: return append(machine.variables);
    case Part::Input: return append(machine.inputs);
    case Part::Action: return append(machine.actions);
    case Part::Event: return append(machine.events);
    case Part::Enum: return append(machine.enums);
    case Part::Function: return append(machine.functions);
    case Part::Curve: return append(machine.curves);
    case Part::Machine:
    case Part::State:
    case Part::Transition: break;
    }
    return noId;
}

void duplicateDeclarations(Document& document, Selection& selected) {
    QList<edits::OwnedItem> copies;
    for (const Item item : std::as_const(selected.items))
        if (isDeclaration(item.part))
            copies << edits::ownedItem(document, selected.machine, item);
    for (edits::OwnedItem& copy : copies) {
        // A machine's own name would hide one of the document's.
        QStringList taken;
        for (int index = 0; index < document.machines.size(); ++index)
            if (copy.owner == index || copy.owner == commonId)
                taken += namesTakenIn(document, document.machines.at(index));
        edits::editOwner(document, copy.owner,
                         [&](Machine& owner) { copy.item.id = appendCopyOf(owner, taken, copy.item); });
    }
    selected.items.clear();
    for (const edits::OwnedItem& copy : std::as_const(copies))
        selected.items << (copy.owner == commonId ? edits::commonItemIn(document.machines[selected.machine], copy.item)
                                                  : copy.item);
}

template <class T>
int appendCopy(QList<T>& list, int original) {
    T copy = list.at(original);
    copy.id = nextId(list);
    copy.name = unusedNameIn(list, copy.name);
    list << copy;
    return countOf(list) - 1;
}

/// `append` is given the names to avoid, and gives the position.
void addToMachine(OpenDocument& document, Part part, const std::function<int(Machine&, const QStringList&)>& append) {
    document.edit(OpenDocument::tr("Add"), [&](Document& value, Selection& selected) {
        Machine& machine = value.machines[selected.machine];
        const Item item{part, append(machine, namesTakenIn(value, machine))};
        selected = {selected.machine, selected.scenario, Selection::Subject::Machine, {item}};
    });
}

} // namespace

void addDeclaration(OpenDocument& document, Part part) {
    addToMachine(document, part,
                 [=](Machine& machine, const QStringList& taken) { return appendDeclaration(machine, taken, part); });
}

void addInnerState(OpenDocument& document, StateKind kind) {
    const StateId parent = document.selection().idsOf(Part::State).value(0, rootState);
    addToMachine(document, Part::State, [=](Machine& machine, const QStringList& /*taken*/) {
        const StateId state = addState(machine, parent, edits::unusedStateName(machine, OpenDocument::tr("State")));
        edits::setKind(machine, state, kind);
        machine.diagram.placements.edit(parent).folded = false;
        return state;
    });
}

void addQuery(OpenDocument& document) {
    addToMachine(document, Part::Function, [](Machine& machine, const QStringList& taken) {
        const bool seesEnemies = isAvailable(descriptorOf(Word::Enemies).audience, machine.controls);
        return appendNamed(machine.functions, taken, "Query", {.each = {"member", seesEnemies ? "enemies" : ""}});
    });
}

void addMachine(OpenDocument& document) {
    document.edit(OpenDocument::tr("Add a machine"), [](Document& value, Selection& selected) {
        value.machines << newMachine(value);
        addDefaultScenario(value, value.machines.last());
        selected = {countOf(value.machines) - 1, countOf(value.scenarios) - 1};
    });
}

void addMachineForScenario(OpenDocument& document) {
    document.edit(OpenDocument::tr("Add a machine"), [](Document& value, Selection& selected) {
        value.machines << newMachine(value);
        if (!value.scenarios[selected.scenario].hasMap())
            value.machines.last().controls = Controls::Nothing;
        selected = {countOf(value.machines) - 1, selected.scenario};
    });
}

void addMachineWithoutMap(OpenDocument& document) {
    document.edit(OpenDocument::tr("Add a machine"), [](Document& value, Selection& selected) {
        value.machines << newMachine(value);
        value.machines.last().controls = Controls::Nothing;
        addScenarioWithoutMap(value, value.machines.last());
        selected = {countOf(value.machines) - 1, countOf(value.scenarios) - 1};
    });
}

void addAgentWithoutMap(OpenDocument& document) {
    document.edit(OpenDocument::tr("Add an agent"), [](Document& value, Selection& selected) {
        QList<Piece>& pieces = value.scenarios[selected.scenario].pieces;
        pieces << Piece{.id = nextId(pieces),
                        .name = unusedNameIn(pieces, "Agent"),
                        .machine = value.machines[selected.machine].name};
        selected.pieces = {pieces.last().id};
    });
}

void addMapToScenario(OpenDocument& document) {
    document.edit(OpenDocument::tr("Add a map"),
                  [](Document& value, Selection& selected) { addMap(value, selected.scenario); });
}

void removeMapOfScenario(OpenDocument& document) {
    document.editScenario(OpenDocument::tr("Remove the map"), removeMap);
    emit document.messageWanted(
        OpenDocument::tr("The map is removed, with its waves and all that runs no machine. Undo brings them back."));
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
    const auto duplicate = [](Document& value, Selection& selected) {
        if (selected.subject == Selection::Subject::Machine)
            selected = {appendCopy(value.machines, selected.machine), selected.scenario};
        else
            selected = {selected.machine, appendCopy(value.scenarios, selected.scenario), selected.subject};
        // A copy of a large map can take the file past its limit, which only writing it shows.
        writeDocument(value);
    };
    try {
        document.edit(OpenDocument::tr("Duplicate"), duplicate);
    } catch (const Error& error) {
        emit document.messageWanted(OpenDocument::tr("Nothing was changed. %1").arg(error.message()));
    }
}

void duplicateSelection(OpenDocument& document) {
    const Selection& selected = document.selection();
    if (!selected.pieces.isEmpty())
        duplicatePieces(document);
    else if (selected.items.isEmpty())
        duplicateSubject(document);
    else if (isDeclaration(selected.items.first().part))
        document.edit(OpenDocument::tr("Duplicate"), duplicateDeclarations);
    else
        duplicateStates(document);
}

void declareAllUnknown(OpenDocument& document) {
    const DocumentNames names = namesGivenBy(document.value());
    document.editMachine(OpenDocument::tr("Declare unknown names"), [&](Machine& machine) {
        MachineScope scope(machine, names);
        forEachSource(document.machine(), [&](const Site& site, const QString& source) {
            const Checked checked = scope.check(site, source);
            if (checked.mistakes.empty() || site.field == Field::Preview)
                return;
            edits::declareUnknown(machine, site, checked, scope);
            scope = MachineScope(machine, names);
        });
    });
}

} // namespace sandtable::ui
