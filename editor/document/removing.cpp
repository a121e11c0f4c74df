#include "document/removing.h"

#include "base/lists.h"
#include "document/clipboard.h"
#include "document/consent.h"
#include "edits/owners.h"
#include "edits/paste.h"
#include "edits/structure.h"

namespace sandtable::ui {
namespace {

Change removalOf(const QList<Item>& items, const Tidy& tidy) {
    return [=](Document& value, Selection& selected) {
        QList<Item> ofCommon;
        for (const Item item : items)
            if (const edits::OwnedItem owned = edits::ownedItem(value, selected.machine, item); owned.owner == commonId)
                ofCommon << owned.item;
        edits::editOwner(value, commonId, [&](Machine& common) { edits::remove(common, ofCommon); });
        Machine& machine = value.machines[selected.machine];
        edits::remove(machine, items);
        selected.items.removeIf([&](Item item) { return items.contains(item); });
        if (tidy)
            tidy(machine);
    };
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

void removeItems(OpenDocument& document, const QList<Item>& items, const Tidy& tidy) {
    QList<edits::Symbol> declarations;
    for (const Item item : items)
        if (isDeclaration(item.part))
            declarations << edits::symbolOf(document.value(), document.selection().machine, item);
    restructure(document, OpenDocument::tr("Delete"), removalOf(items, tidy), declarations);
}

void cutStates(OpenDocument& document, const Tidy& tidy) {
    const Machine machine = document.machine();
    const QList<StateId> states = edits::outermost(machine, document.selection().idsOf(Part::State));
    if (states.isEmpty()) {
        emit document.messageWanted(OpenDocument::tr("Select the states to cut. Nothing else can be pasted here."));
        return;
    }
    QList<Item> items;
    for (const StateId state : states)
        items << Item{Part::State, state};
    const auto explain = [=, before = document.value()](const Document& after) {
        return edits::ofCutting(machine, states) + edits::consequencesOf(before, after);
    };
    editWithSlowConsent(document, OpenDocument::tr("Cut"), removalOf(items, tidy), explain,
                        [=, &document] { copyStates(document.value(), machine, states); });
}

void removeSelectedPieces(OpenDocument& document) {
    const QSet<int> ids(document.selection().pieces.begin(), document.selection().pieces.end());
    QList<edits::Symbol> pieces;
    for (int index = 0; index < document.scenario().pieces.size(); ++index)
        if (ids.contains(document.scenario().pieces[index].id))
            pieces << edits::Symbol{edits::Sort::Piece, document.selection().scenario, index};
    const auto remove = [&](Document& value, Selection& selected) {
        value.scenarios[selected.scenario].pieces.removeIf([&](const Piece& piece) { return ids.contains(piece.id); });
    };
    restructure(document, OpenDocument::tr("Delete"), remove, pieces);
}

void removeSelection(OpenDocument& document) {
    const Selection chosen = document.selection();
    const bool isMachine = chosen.subject == Selection::Subject::Machine;
    const QString title = OpenDocument::tr("Delete");
    if (!chosen.items.isEmpty())
        removeItems(document, chosen.items);
    else if (!chosen.pieces.isEmpty())
        removeSelectedPieces(document);
    else if (isMachine && !document.mayEditMachine())
        return;
    else if ((isMachine ? document.value().machines.size() : document.value().scenarios.size()) == 1)
        emit document.messageWanted(OpenDocument::tr("A document keeps at least one machine and one scenario."));
    else if (isMachine)
        restructure(document, title, [&](Document& value, Selection&) { removeMachine(value, chosen.machine); },
                    {{edits::Sort::Machine, chosen.machine}});
    else
        restructure(document, title, [&](Document& value, Selection&) { value.scenarios.removeAt(chosen.scenario); },
                    {{edits::Sort::Scenario, chosen.scenario}});
}

} // namespace sandtable::ui
