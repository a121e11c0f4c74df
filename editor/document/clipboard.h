#pragma once

#include "document/open_document.h"

namespace sandtable::ui {

/// Copies the selected states as the text of a document, which any window can paste.
void copyStates(const OpenDocument& document);

/// Adds copied states, a transition table or a graph to the current machine, centred on `at` if that is given.
/// Throws Error.
void pasteIntoMachine(OpenDocument& document, const QString& text, StateId parent = rootState,
                      std::optional<QPointF> at = {});

} // namespace sandtable::ui
