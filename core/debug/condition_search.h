#pragma once

#include "sim/simulation.h"

namespace sandtable::debug {

/// A new value for an input, a variable or a value of an event.
struct Setting {
    engine::Op op = engine::Op::Input;
    int index = 0;
    engine::Value value;
};

/// Looks for values that make the condition `node` of the agent's program true, also inside its functions. It changes
/// only what the condition needs, keeps inputs in their ranges, and sets variables only if inputs will not do. `event`
/// is about to be sent, with default values but for those found. It tries likely values, so it can miss a solution.
std::optional<std::vector<Setting>> settingsThatSatisfy(const sim::Simulation& simulation, int agent, int node,
                                                        int event);

} // namespace sandtable::debug
