#pragma once

#include "edits/owners.h"
#include "panels/field_editors.h"
#include "panels/game_fields.h"

/// The inspector's forms. Between them they edit everything that a file can express, except the tables.
namespace sandtable::ui {

class Playback;

void buildMachineForm(Form& form, OpenDocument& document);
void buildStateForm(Form& form, OpenDocument& document, StateId id);
void buildTransitionForm(Form& form, OpenDocument& document, TransitionId id);
void buildDeclarationForm(Form& form, OpenDocument& document, const GameFields& games, Item item);
void buildFunctionForm(Form& form, OpenDocument& document, Item item);
void buildCurveForm(Form& form, OpenDocument& document, const Playback& playback, Item item);
void buildScenarioForm(Form& form, OpenDocument& document);
void buildPieceForm(Form& form, OpenDocument& document, const GameFields& games, int id);

// These differ whenever the form would have other fields.
QString shapeOfStateForm(const Machine& machine, StateId id);
bool hasEvery(const Machine& machine, TransitionId id);
QString shapeOfFunctionForm(const OpenDocument& document, Item item);
QString shapeOfPieceForm(const OpenDocument& document, int id);

/// The name of an item of the current machine, which every use follows.
void addNameField(Form& form, OpenDocument& document, Item item);
/// The title, purpose and name of a declaration.
void addDeclarationHead(Form& form, OpenDocument& document, Item item, const QString& title, const QString& purpose);
/// Who has the function or curve: a machine, or the document.
void addOwnerField(Form& form, OpenDocument& document, Item item);
/// Of an action, event or function.
void addParameterSheet(Form& form, OpenDocument& document, Item owner, const Lens<QList<Declaration>>& list);
/// The states directly inside: its rules, regions or steps.
void addChildrenSheet(Form& form, OpenDocument& document, StateId id);
void addInitialField(Form& form, OpenDocument& document, StateId id);
void addTextWidthField(Form& form, const Binding<int>& width);
/// A value of this type. Positions, units and armies can be picked on the map.
void addValueField(Form& form, OpenDocument& document, const Caption& caption, const DeclaredType& type,
                   const Binding<Literal>& binding, const QString& placeholder = {});

/// Something of how a state or transition is drawn. Unlike a lens, it can be set before the diagram has an entry for
/// it.
template <class Record, class T>
Binding<T> drawnBinding(OpenDocument& document, Store<Record> Diagram::* store, int id, T Record::* member) {
    const Lens<Store<Record>> all = machineLens(document) / &Machine::diagram / store;
    return {[=] { return all.get()[id].*member; },
            [=](const T& value) { all.edit([&](Store<Record>& records) { records.edit(id).*member = value; }); }};
}

/// The way to a function or curve, which is in one of these two lists.
template <class T>
Lens<T> ownedLens(OpenDocument& document, Item item, QList<T> Machine::* ofMachine, QList<T> Document::* ofCommon) {
    const edits::OwnedItem owned = edits::ownedItem(document.value(), document.selection().machine, item);
    return (owned.owner == commonId ? lensOf(document) / ofCommon : machineLens(document) / ofMachine)[owned.item.id];
}

} // namespace sandtable::ui
