#pragma once

#include "sim/context.h"

namespace sandtable::sim {

/// Whether a unit's path comes from a flow field.
bool followsFlowField(const Setup& setup, const Unit& unit);

/// Gives a unit the path from where it is to a goal that it can reach.
void findPath(Context& context, int unit, QPointF goal);

/// For a unit that has a goal, which may have moved: keeps its path, with another end if need be. False if it has to
/// search again.
bool keepPath(Context& context, int unit, QPointF goal);

} // namespace sandtable::sim
