#pragma once

#include "document/open_document.h"

/// Copies beside their originals. Each is one undo step, selects the copies, and leaves the clipboard alone.
namespace sandtable::ui {

/// The selected states, with all that is in them and the transitions among them.
void duplicateStates(OpenDocument& document);
void duplicatePieces(OpenDocument& document);

/// Adds the clipboard's pieces to the current scenario: the first at this point, or else near where it was.
void pastePieces(OpenDocument& document, std::optional<QPointF> at = {});

} // namespace sandtable::ui
