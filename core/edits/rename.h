#pragma once

#include "edits/references.h"

namespace sandtable::edits {

/// Gives the symbol a name that every use follows, or else leaves the document alone and says why: the name is taken,
/// or something would come to mean something else. A name that stood for nothing so far comes to mean the symbol.
[[nodiscard]] QString rename(Document& document, const Symbol& symbol, const QString& name);

/// Many at once and unchecked, for names that are known to be free.
Document withFreeNames(const Document& document, const QHash<Symbol, QString>& names);

/// Lets what names a missing state lead to the state of that name, as it would after saving and opening.
void adoptTargets(Machine& machine);

} // namespace sandtable::edits
