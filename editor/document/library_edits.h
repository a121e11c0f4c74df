#pragma once

#include "document/open_document.h"
#include "edits/library_parts.h"

/// Each edit here is one undo step. An entry is one of Document::libraries.
namespace sandtable::ui {

/// The machine, function or curve that is selected or holds the selection, if it is from a library.
std::optional<edits::PartOrigin> selectedLibraryPart(const OpenDocument& document);

/// The library must be on the shelf. It takes the place of `replaced`, or else comes last.
void listLibrary(OpenDocument& document, const QString& entry, const QString& replaced = {});
/// Says first what still uses it.
void removeLibrary(OpenDocument& document, const QString& entry);
/// Selects the copy, which the document then uses in the original's place.
void copyFromLibrary(OpenDocument& document, const edits::Symbol& part);

} // namespace sandtable::ui
