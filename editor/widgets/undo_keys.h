#pragma once

#include <QKeyEvent>

namespace sandtable::ui {

/// Whether a field is being offered the keys of Undo or Redo. With nothing typed, it leaves them to the document.
inline bool offersUndoKeys(const QEvent& event) {
    if (event.type() != QEvent::ShortcutOverride)
        return false;
    const auto& key = static_cast<const QKeyEvent&>(event);
    return key.matches(QKeySequence::Undo) || key.matches(QKeySequence::Redo);
}

} // namespace sandtable::ui
