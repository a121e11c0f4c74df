#pragma once

#include <QStringList>

/// The keys that inputs and events can be bound to. A document names them as they are labelled, in English.
namespace sandtable {

/// For a Qt::Key. Empty for one that cannot be bound, such as Tab, Escape or F5, which the window needs.
QString keyName(int key);
/// Why the text names no key, or nothing if it does.
QString explainBadKey(const QString& name);

} // namespace sandtable
