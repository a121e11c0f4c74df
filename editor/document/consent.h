#pragma once

#include "document/open_document.h"
#include "edits/consequences.h"

/// Edits that may be refused, or that ask first. Each is one undo step, and gives whether it was made. In a large
/// document most are SlowEdits, and so are made or refused only after the call.
namespace sandtable::ui {

using Change = std::function<void(Document&, Selection&)>;
using Explanation = std::function<edits::Consequences(const Document& after)>;

/// Asks if `explain` finds more than the edit is meant to do. `change` may run twice.
bool editWithConsent(OpenDocument& document, const QString& title, const Change& change, const Explanation& explain);
/// The same for a slow `explain`, which must hold copies of all that it uses. `then` follows if the edit is made.
bool editWithSlowConsent(
    OpenDocument& document, const QString& title, const Change& change, const Explanation& explain,
    const std::function<void()>& then = [] {});

// The parts of those.
edits::Consequences consequencesToAskAbout(const Document& before, const Document& after, const Explanation& explain);
/// A change that has been worked out already, and what to do if it meets another document than `before`.
Change changeBetween(const Document& before, const Document& after, const Selection& selected,
                     const Change& otherwise = {});
bool editIfWanted(OpenDocument& document, const QString& title, const Change& change,
                  const edits::Consequences& consequences);

/// For a change to the tree of states, or one that deletes what is `removed`.
bool restructure(OpenDocument& document, const QString& title, const Change& change,
                 const QList<edits::Symbol>& removed = {});
bool restructureMachine(OpenDocument& document, const QString& title, const std::function<void(Machine&)>& change);

/// Every use follows. Gives why the name is refused, or nothing.
QString renameSymbol(OpenDocument& document, const edits::Symbol& symbol, const QString& name);
/// The same for an item of the current machine.
QString renameItem(OpenDocument& document, Item item, const QString& name);

} // namespace sandtable::ui
