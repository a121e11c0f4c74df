#pragma once

#include "diff/combining/rulings.h"

namespace sandtable::diff {

/// Whether things keep the ids that they have in ours, or get those that reading a file would give them.
enum class Ids { Ours, InOrder };

struct Combined {
    Tree tree;
    QList<int> things;        ///< By node.
    bool hasDisputes = false; ///< If not, it is the same whichever side is preferred.
};

/// Takes each change that one side has made to the base, and the preferred side's where they have made different ones
/// or there is a ruling. Geometry that both have changed is ours.
Combined combine(const Lineage& lineage, Rulings rulings, Source preferred, Ids ids);

} // namespace sandtable::diff
