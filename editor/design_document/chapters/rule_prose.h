#pragma once

#include "design_document/chapters/prose.h"

namespace sandtable::design {

/// How a priority state chooses among its rules.
Html describePicking(const Prose& prose, const State& priority);
/// When one of them applies, and what it scores.
Html describeRule(const Prose& prose, StateId rule);
/// All of them side by side.
Html tableOfRules(const Prose& prose, const State& priority);

} // namespace sandtable::design
