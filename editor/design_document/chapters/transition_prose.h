#pragma once

#include "design_document/chapters/prose.h"

namespace sandtable::design {

/// A state's transitions and reactions, as a list in their order. Empty if it has none.
Html describeTransitions(const Prose& prose, StateId state);

} // namespace sandtable::design
