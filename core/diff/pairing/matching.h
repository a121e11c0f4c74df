#pragma once

#include "diff/tree/version.h"

namespace sandtable::diff {

/// Which nodes of two versions are one thing. `noId` for one that the other version lacks.
struct Matching {
    QList<int> forward; ///< By the nodes of the earlier.
    QList<int> backward;

    Matching reversed() const { return {backward, forward}; }
};

/// Whether things that others refer to can be one although their names differ.
enum class Renaming { Sought, RuledOut };

Matching match(const Version& before, const Version& after, Renaming renaming);

/// Of a version with itself.
Matching identity(const Version& version);

} // namespace sandtable::diff
