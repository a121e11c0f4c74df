#pragma once

#include "layout/layout.h"
#include "render/placing/room.h"

namespace sandtable::render {

/// What may stay of the present diagram, unless another reads much better.
enum class Keeping { Places, Likeness, Nothing };

struct LayoutAim {
    QSizeF pane = usualPane; ///< In which the diagram is to be as large as it can.
    Direction direction =
        Direction::Automatic; ///< Any other is kept to, and the present picture then counts for nothing.
    int tries = 300;          ///< From each start, for a small machine. A larger one gets fewer.
    Keeping keeping = Keeping::Places;
};

/// Colours and folds stay, and comments follow their states. Throws Error.
Diagram layOut(const Machine& machine, layout::Graphviz& graphviz, const LayoutAim& aim = {});

/// Rearranges some siblings, and what is inside them, around their present middle. Everything else stays.
Diagram layOutAmong(const Machine& machine, const QList<StateId>& states, layout::Graphviz& graphviz,
                    const LayoutAim& aim = {});

/// Whether a machine has states, but no position for any of them.
bool needsLayout(const Machine& machine);

} // namespace sandtable::render
