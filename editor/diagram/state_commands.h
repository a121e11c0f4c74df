#pragma once

#include "document/open_document.h"

/// Commands on what is selected in the diagram.
namespace sandtable::ui {

/// Selects the new state. False if nothing was grouped.
bool groupStates(OpenDocument& document);
void ungroupStates(OpenDocument& document);
void foldStates(OpenDocument& document);
void makeInitial(OpenDocument& document);
void straightenArrows(OpenDocument& document);

} // namespace sandtable::ui
