#pragma once

#include "panels/field_editors.h"

/// The inspector's forms. Between them they edit everything that a file can express, except the tables.
namespace sandtable::ui {

void buildMachineForm(Form& form, OpenDocument& document);
void buildStateForm(Form& form, OpenDocument& document, StateId id);
void buildTransitionForm(Form& form, OpenDocument& document, TransitionId id);
void buildDeclarationForm(Form& form, OpenDocument& document, Item item);
void buildScenarioForm(Form& form, OpenDocument& document);
void buildPieceForm(Form& form, OpenDocument& document, int id);

/// Differs whenever a piece's form would have other fields.
QString shapeOfPieceForm(const OpenDocument& document, int id);

/// The name of an item of the current machine, which every use follows.
void addNameField(Form& form, OpenDocument& document, Item item);
/// A value of this type. Positions, units and armies can be picked on the map.
void addValueField(Form& form, OpenDocument& document, const Caption& caption, const DeclaredType& type,
                   const Binding<Literal>& binding, const QString& placeholder = {});

} // namespace sandtable::ui
