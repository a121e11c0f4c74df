#pragma once

#include <functional>

class QWidget;

/// Text that has been typed into a field, and is not in the document until the field is left.
namespace sandtable::ui {

/// `write` gives the text to the document, and must leave the field as it is.
void trackTyping(QWidget& field, const std::function<bool()>& isPending, const std::function<void()>& write);

/// For a panel whose fields change the run and not the document: writeTyping() passes over it.
void keepOutOfDrafts(QWidget& panel);

bool isTypingIn(const QWidget& area);

/// Has every field in `area` write its text while the typing goes on. It is for OpenDocument::draft(),
/// and for a window that closes without having the focus.
void writeTyping(const QWidget& area);

} // namespace sandtable::ui
