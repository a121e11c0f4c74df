#pragma once

#include "model/store.h"

#include <QPointF>
#include <QString>

#include <optional>

namespace sandtable {

struct Placement {
    /// Relative to the parent's position: a plain state's centre, or the origin of the states inside it.
    /// Rules and regions are stacked by their parent and ignore it. The root's places "Any state".
    std::optional<QPointF> position;
    bool folded = false;
    QString color; ///< "#rrggbb"; empty takes one from the palette.

    bool operator==(const Placement&) const = default;
};

/// An arrow's shape, in a frame that follows its states: x runs from 0 at the source's centre to 100 at the
/// target's, and y is the distance to the side in pixels. With nothing set, the arrow finds its own way.
struct Route {
    QList<QPointF> bends;
    std::optional<QPointF> label;

    bool operator==(const Route&) const = default;
};

enum class Direction { LeftToRight, TopToBottom };

/// How a machine is drawn. Nothing here changes how it runs.
struct Diagram {
    Direction direction = Direction::LeftToRight;
    Store<Placement> placements; ///< By state id.
    Store<Route> routes;         ///< By transition id.

    bool operator==(const Diagram&) const = default;
};

} // namespace sandtable
