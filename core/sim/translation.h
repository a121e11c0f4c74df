#pragma once

#include "sim/correspondence.h"
#include "sim/world.h"

namespace sandtable::sim {

/// What gives a value its meaning.
struct Terms {
    const Setup& setup;
    const engine::Program& program;
    expr::Type type;
};

/// A value in the terms of an edited machine, or nothing if its type or its enum has no place for it now.
std::optional<Value> carried(Value value, const Terms& from, const Terms& to);

/// A machine before and after an edit.
struct MachineEdit {
    const World& before;
    const Setup& after;
    const engine::Program& from;
    const engine::Program& to;
    const Correspondence& same;
};

/// See engine::Runner::carryOver().
using Revive = std::function<bool(std::span<const int> states)>;

/// Fills an agent's `fresh` memory, and the inputs that follow it, from the `old`. `now` is the time on its machine's
/// clock. False if its active states have no counterpart, so that it starts again.
bool translateMemory(const MachineEdit& edit, engine::ConstMemory old, engine::Memory fresh, Milliseconds now,
                     const Revive& revive);

} // namespace sandtable::sim
