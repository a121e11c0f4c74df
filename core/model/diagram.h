#pragma once

#include "model/store.h"

#include <QPointF>
#include <QString>

#include <optional>

namespace sandtable {

/// How many colours states take in turn. A prime number, so that groups of equal size seldom all get the same.
inline constexpr int shadeCount = 11;

inline constexpr int mostColumns = 12;
inline constexpr int widestText = 2000;

struct Placement {
    /// Relative to the parent's position: a plain state's centre, or the origin of the states inside it.
    /// Rules and regions are stacked by their parent and ignore it. The root's places "Any state".
    std::optional<QPointF> position;
    bool folded = false;
    QString color;     ///< "#rrggbb"; empty takes one from the palette.
    int shade = 0;     ///< Which one, from 1. With 0 it follows from the state's id.
    int columns = 1;   ///< In which its rules or regions stand.
    int textWidth = 0; ///< At which its text wraps; 0 for the usual width.

    bool operator==(const Placement&) const = default;
};

/// An arrow's shape, in a frame that follows its states: x runs from 0 at the source's centre to 100 at the
/// target's, and y is the distance to the side in pixels. With nothing set, the arrow finds its own way.
struct Route {
    QList<QPointF> bends;
    std::optional<QPointF> label;
    int textWidth = 0; ///< At which its label wraps; 0 for the usual width.

    bool operator==(const Route&) const = default;
};

/// Free text on a diagram. With a size it is a frame, and the text is its title.
struct Comment {
    QString text;
    QPointF position;            ///< Of its top left corner.
    std::optional<QPointF> size; ///< Width and height.

    bool operator==(const Comment&) const = default;
};

enum class Direction { Automatic, LeftToRight, TopToBottom };

/// How a machine is drawn. Nothing here changes how it runs.
struct Diagram {
    Direction direction = Direction::Automatic;
    Store<Placement> placements; ///< By state id.
    Store<Route> routes;         ///< By transition id.
    QList<Comment> comments;

    bool operator==(const Diagram&) const = default;
};

/// The shade of the state with this id, if it has not been given one.
inline int usualShade(int state) {
    return std::max(0, state - 1) % shadeCount + 1;
}

inline int shadeOf(const Diagram& diagram, int state) {
    const int given = diagram.placements[state].shade;
    return given > 0 ? given : usualShade(state);
}

} // namespace sandtable
