#pragma once

#include "diff/changes.h"

namespace sandtable::diff {

enum class Side { Ours, Theirs };

/// For the two results of a merge. Nothing if they differ in no more than geometry.
std::optional<Conflict> conflictBetween(const Document& ours, const Document& theirs);

/// What is left to settle, as the changes from ours to theirs: `before` is ours. A document that has been merged again
/// before it was settled has more to come afterwards. Nothing if it has no conflicts.
std::optional<Difference> openConflicts(const Document& document);

/// One of them in a line: "Attack → Flee: ours has OwnHealth < 40, and theirs has OwnHealth < 30".
QString conflictText(const Change& conflict);

/// Settles the changes at these positions of openConflicts(). For theirs it edits the document, also where things have
/// been renamed or moved since. For ours it leaves the document as it is by now.
Document settled(const Document& document, const QList<int>& conflicts, Side side);

} // namespace sandtable::diff
