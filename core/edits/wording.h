#pragma once

#include "edits/references.h"

/// How references and lists of names read to a designer.
namespace sandtable::edits {

/// "Monster, Patrol → Attack", "Arena, wave 2".
QString placeOf(const Document& document, const Location& location);
/// "when: alarm and Seen".
QString textOf(const Reference& reference);
/// "variable", "kind".
QString titleOf(Sort sort);
/// “A”, “B” and “C”. A long list ends with how many more there are.
QString listed(QStringList names);

} // namespace sandtable::edits
