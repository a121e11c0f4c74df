#pragma once

#include "diff/changes.h"
#include "document/open_document.h"

/// The way from a change to the document that is open.
namespace sandtable::ui {

/// Where something of the earlier version is in the later, or else what held it.
diff::Place placeAfter(const diff::Difference& difference, const diff::Place& before);

/// False if it is nowhere that can be selected.
bool selectPlace(OpenDocument& document, const diff::Place& place);

/// Works out another version of the document, in the background if it is large, and makes that one undo step. What is
/// selected stays so, wherever it then stands.
void editIntoVersion(OpenDocument& document, const QString& title,
                     const std::function<Document(const Document&)>& make);

} // namespace sandtable::ui
