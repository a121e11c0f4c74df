#pragma once

#include "document/open_document.h"

/// Adding to what a document lists. Each is one undo step, and selects what it adds.
namespace sandtable::ui {

/// For the parts from Parameter on.
void addDeclaration(OpenDocument& document, Part part);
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
/// Every unknown name of the current machine becomes an input, variable, action, function or curve.
void declareAllUnknown(OpenDocument& document);

} // namespace sandtable::ui
