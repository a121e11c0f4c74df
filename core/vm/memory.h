#pragma once

#include "compiler/program.h"

#include <functional>

namespace sandtable::engine {

/// One agent's state: a view of `Program::memorySize` values that someone else owns.
using Memory = std::span<Value>;
using ConstMemory = std::span<const Value>;

/// Turns a document's value into a running one. Only the host can, for the opaque types.
using Resolver = std::function<Value(const Datum&)>;

/// Memory for an agent that has not started yet.
void initialise(const Program& program, Memory memory, const Resolver& resolve);
/// Makes an event visible in the next think. False if it was already waiting, and so counts once; or with
/// `keep`, if it finds no room.
bool post(const Program& program, Memory memory, int event, std::span<const Value> values = {});

inline bool hasStarted(ConstMemory memory) {
    return memory[0].index() != noState;
}

inline bool isActive(const Program& program, ConstMemory memory, int state) {
    return state == 0 ? hasStarted(memory)
                      : !isHistory(program.states[state].kind) &&
                            memory[program.states[program.selectedBy(state)].childSlot].index() ==
                                program.states[state].selector;
}

enum class Outcome { None, Succeeded, Failed };

/// Of an active state, or of one that has been left as it was then. None where nothing in the machine could notice it.
inline Outcome outcomeOf(const Program& program, ConstMemory memory, int state) {
    const OutcomeCode& code = program.states[state].outcome;
    const auto isSet = [&](int slot) { return slot != none && memory[slot].truth(); };
    return isSet(code.failedSlot) ? Outcome::Failed : isSet(code.succeededSlot) ? Outcome::Succeeded : Outcome::None;
}

/// The value that the agent holds through this state, if any.
inline std::optional<Value> claimOf(const Program& program, ConstMemory memory, int state) {
    const ClaimCode& claim = program.states[state].claim;
    const bool holds = claim.value != none && memory[claim.heldSlot].truth() && isActive(program, memory, state);
    return holds ? std::optional(memory[claim.valueSlot]) : std::nullopt;
}

/// At a final state at the top, or under `scxml` rules for running away.
bool hasEnded(const Program& program, ConstMemory memory);

/// Visits the active states inside an active one, in document order.
template <class Visit>
void forEachActive(const Program& program, ConstMemory memory, const Visit& visit, int inside = 0) {
    const auto descend = [&](int child) {
        visit(child);
        forEachActive(program, memory, visit, child);
    };
    if (const int slot = program.states[inside].childSlot; slot == none)
        program.forEachChild(inside, descend);
    else if (memory[slot].index() > noState)
        descend(memory[slot].index());
}

/// The innermost active states, in document order.
std::vector<int> activeLeaves(const Program& program, ConstMemory memory);

} // namespace sandtable::engine
