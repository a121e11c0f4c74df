#pragma once

#include "render/figure.h"
#include "render/versions/machine_changes.h"

#include <QLineF>

namespace sandtable::render {

enum class ChangeSign { Added, Removed, Changed };

/// The mark on a state or an arrow, or the ghost of one that was removed.
struct ChangeShape {
    ChangeSign sign = ChangeSign::Changed;
    QList<int> changes;
    Item item;       ///< What is marked. A ghost has none.
    int hidden = 0;  ///< How many of the changes are folded away inside it.
    Outline outline; ///< Of a state.
    QPolygonF path;  ///< Of an arrow,
    QRectF label;    ///< as is this.

    // Of a ghost.
    QString title;
    QList<Line> lines;
    QLineF tie; ///< To the state that it was in, if it is not drawn inside that.

    bool isGhost() const { return sign == ChangeSign::Removed; }
    bool isArrow() const { return !path.isEmpty(); }
    QRectF bounds() const { return isArrow() ? path.boundingRect().adjusted(-1, -1, 1, 1) | label : outline.box; }
};

/// What is drawn over a figure to show how it differs from another version.
struct ChangeOverlay {
    std::vector<ChangeShape> shapes;

    /// Those of what is drawn for a state or a transition.
    QList<int> changesOf(const Machine& machine, const Figure& figure, Item item) const;
    /// `reach` is how far off the point may be.
    const ChangeShape* ghostAt(QPointF point, double reach) const;
    /// Null if the change is not shown.
    QRectF areaOf(int change) const;
};

/// Ghosts stand where they were, or as near to that as there is room. The changes may be of an earlier state of the
/// machine, with the same ids.
ChangeOverlay overlayOf(const MachineChanges& changes, const Machine& machine, const Figure& figure);

/// With the ghosts inside its bounds, and its note out of their way.
Figure withRoomFor(const ChangeOverlay& overlay, Figure figure);

} // namespace sandtable::render
