#pragma once

#include "document/open_document.h"

/// Deleting, after saying what still uses the thing.
namespace sandtable::ui {

/// What is done to the machine afterwards, in the same undo step.
using Tidy = std::function<void(Machine&)>;

/// Of the current machine.
void removeItems(OpenDocument& document, const QList<Item>& items, const Tidy& tidy = {});
/// Copies the selected states and deletes them, or does neither.
void cutStates(OpenDocument& document, const Tidy& tidy = {});
void removeSelectedPieces(OpenDocument& document);
/// The selected items or pieces; with none, the machine or scenario itself, unless it is the last.
void removeSelection(OpenDocument& document);

} // namespace sandtable::ui
