#pragma once

#include "render/figure.h"

namespace sandtable::render {

/// Gives each state of the figure its text and its rank in a list, but no place yet. The figure's top and the states
/// around it are unfolded. Text is taken from `earlier` for the states that `isAsBefore` accepts.
void describeStates(Figure& figure, const Machine& machine, Purpose purpose, const Figure* earlier,
                    const std::function<bool(StateId)>& isAsBefore);

/// Sizes the states from the inside out, with room for the figure's arrows, and then places them from the outside in.
void placeStates(Figure& figure, const Machine& machine);

} // namespace sandtable::render
