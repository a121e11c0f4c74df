#pragma once

#include "model/document.h"

namespace sandtable::diff {

/// A document with the changes that both have made to `base`. Where they disagree, ours is in force, and the result has
/// one more of `conflicts`. Geometry never disagrees.
Document merge(const Document& base, const Document& ours, const Document& theirs);

/// Makes the changes that lead from `before` to `after` in a document that has been edited since it was `before`. They
/// win over its own. What it keeps has the same ids. Its own uses of what they remove stay, for the checker to
/// point out.
Document withChanges(const Document& document, const Document& before, const Document& after);

} // namespace sandtable::diff
