#pragma once

#include "document/open_document.h"

/// Adding to what a document lists. Each is one undo step, and selects what it adds.
namespace sandtable::ui {

/// In the order in which menus offer them.
inline constexpr std::array declarationParts{Part::Input, Part::Action, Part::Parameter, Part::Variable,
                                             Part::Event, Part::Enum,   Part::Curve,     Part::Function};

/// For one of those.
void addDeclaration(OpenDocument& document, Part part);
/// Last in the selected state, or in the machine if none is selected.
void addInnerState(OpenDocument& document, StateKind kind);
void addQuery(OpenDocument& document);
void addMachine(OpenDocument& document);
/// Adds no scenario and no kinds. It controls a unit if the current scenario has a map.
void addMachineForScenario(OpenDocument& document);
void addMachineWithoutMap(OpenDocument& document);
void addScenario(OpenDocument& document);
/// To the current scenario. It runs the current machine.
void addAgentWithoutMap(OpenDocument& document);
void addMapToScenario(OpenDocument& document);
void removeMapOfScenario(OpenDocument& document);
/// The current machine or scenario, whichever was chosen last.
void duplicateSubject(OpenDocument& document);
/// The selected states, declarations or pieces; with none, the machine or scenario itself.
void duplicateSelection(OpenDocument& document);
/// Every unknown name of the current machine becomes an input, variable, action, function or curve.
void declareAllUnknown(OpenDocument& document);

} // namespace sandtable::ui
