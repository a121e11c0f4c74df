#pragma once

#include "render/layout/plan.h"

namespace sandtable::render {

using Variation = std::function<void(Plan&)>;

/// What a search may change in a plan, in the order in which that is likely to pay.
enum class Change { Shape, Widths, Spacing, Ranks };

struct Freedom {
    bool keepsDirection = false;
    QList<int> ownRanks; ///< That Graphviz gives the level when it is left to choose,
    QList<int> ranks;    ///< and that it has now.
};

/// For a state whose children are placed freely.
QList<Variation> variationsOfLevel(const Machine& machine, StateId level, Change change, const Freedom& freedom);
/// For one with rules, regions or steps.
QList<Variation> variationsOfList(const Machine& machine, StateId list, Change change);

} // namespace sandtable::render
