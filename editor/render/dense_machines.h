#pragma once

#include "model/site.h"

/// Machines with more transitions than anyone could read, or a computer should hold as arrows. Their states stand in
/// rows, and their figures have only the arrows that are asked for.
namespace sandtable::render {

/// A machine with more is dense. It leaves room for two to each of the most states that a machine can have.
inline constexpr int mostDrawnTransitions = 50'000;

qsizetype transitionCountOf(const Machine& machine);
bool isDense(const Machine& machine);
/// "“M” has 999,000 transitions, which are too many to draw."
QString densityNotice(const Machine& machine);
/// "1 transition", "1,000 transitions"
QString transitionCountText(qsizetype count);

/// What a dense machine's diagram shows of a selection: its transitions, and all that leave the same states or its own.
struct SelectedArrows {
    QList<TransitionId> drawn;
    bool hasMore = false; ///< Even those are too many.

    bool operator==(const SelectedArrows&) const = default;
};

SelectedArrows selectedArrows(const Machine& machine, const QList<Item>& selection);

} // namespace sandtable::render
