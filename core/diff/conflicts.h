#pragma once

#include "diff/changes.h"

namespace sandtable::diff {

enum class Side { Ours, Theirs };

/// What is left to settle, as the changes from ours to theirs: `before` is ours. A document that has been merged again
/// before it was settled has more to come afterwards. Nothing if it has no conflicts.
std::optional<Difference> openConflicts(const Document& document);

/// Settles the changes at these positions of openConflicts(). For theirs it edits the document, also where things have
/// been renamed or moved since. For ours it leaves the document as it is by now.
Document settled(const Document& document, const QList<int>& conflicts, Side side);

} // namespace sandtable::diff
