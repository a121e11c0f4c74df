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

    std::optional<Value> carry(Value value, expr::Type oldType, expr::Type type) const {
        return carried(value, {*before.setup, from, oldType}, {after, to, type});
    }
    /// Whether two expressions or calls, with the functions and curves that they use, differ at most in what their
    /// parts are called. Either may be `none`.
    bool isSameCode(int old, int now) const;
    /// The same, where also the parameters that they read must have kept their values in an agent's memory.
    bool isSameCode(int old, int now, engine::ConstMemory oldMemory, engine::ConstMemory memory) const;
};

} // namespace sandtable::sim
