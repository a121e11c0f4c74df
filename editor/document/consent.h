#pragma once

#include "document/open_document.h"
#include "edits/consequences.h"

/// Edits that may be refused, or that ask first. Each is one undo step, and gives whether it was made.
namespace sandtable::ui {

using Change = std::function<void(Document&, Selection&)>;
using Explanation = std::function<edits::Consequences(const Document& after)>;

/// Asks if `explain` finds more than the edit is meant to do. `change` may run twice.
bool editWithConsent(OpenDocument& document, const QString& title, const Change& change, const Explanation& explain);
/// For a change to the tree of states, or one that deletes what is `removed`.
bool restructure(OpenDocument& document, const QString& title, const Change& change,
                 const QList<edits::Symbol>& removed = {});
bool restructureMachine(OpenDocument& document, const QString& title, const std::function<void(Machine&)>& change);

/// Every use follows. Gives why the name is refused, or nothing.
QString renameSymbol(OpenDocument& document, const edits::Symbol& symbol, const QString& name);
/// The same for an item of the current machine.
QString renameItem(OpenDocument& document, Item item, const QString& name);

} // namespace sandtable::ui
