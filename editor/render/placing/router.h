#pragma once

#include "render/placing/obstacles.h"

namespace sandtable::render {

/// What an arrow runs between. An absent outline is that of the state around the other end.
struct ArrowEnds {
    std::optional<Outline> from;
    std::optional<Outline> to;
    std::optional<QRectF> around;
};

/// Gives an arrow its frame, its bends and its path.
void findPath(ArrowShape& arrow, const Route& route, const ArrowEnds& ends, const Obstacles* obstacles);

/// Moves apart the ends of these arrows where they meet a state at nearly the same point.
void spreadEnds(Figure& figure, const Machine& machine, const std::vector<int>& arrows);

/// Bows those of them aside that lie on another between the same two states.
void partSiblings(Figure& figure, const Machine& machine, const std::vector<int>& arrows);

} // namespace sandtable::render
