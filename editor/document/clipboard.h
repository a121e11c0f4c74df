#pragma once

#include "document/open_document.h"

namespace sandtable::ui {

/// Copies the states as the text of a document, which any window can paste. It has this one's functions and curves.
void copyStates(const Document& document, const Machine& machine, const QList<StateId>& states);
/// The selected states, or the selected pieces.
void copySelection(const OpenDocument& document);

/// Adds copied states, a transition table or a graph to the current machine, centred on `at` if that is given.
/// Asks first if names would change their meaning. Throws Error.
void pasteIntoMachine(OpenDocument& document, const QString& text, StateId parent = rootState,
                      std::optional<QPointF> at = {});

} // namespace sandtable::ui
