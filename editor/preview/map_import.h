#pragma once

#include "document/open_document.h"
#include "formats/converted.h"

namespace sandtable::ui {

/// Imports a map file, first asking which of its layers block if it has any. Nothing if the user cancels. Throws Error.
std::optional<Imported> importMapAsking(QWidget* parent, const QString& path);

/// Asks for a map file, and adds it to the document as a new scenario.
void addImportedMap(QWidget* parent, OpenDocument& document);

} // namespace sandtable::ui
