#pragma once

#include "compiler/program.h"

#include <functional>
#include <limits>

namespace sandtable::engine {

/// What a timer holds before it is first set. Far enough back that every cooldown is over.
inline constexpr Milliseconds never = std::numeric_limits<Milliseconds>::min() / 2;

/// One agent's state: a view of `Program::memorySize` values that someone else owns.
using Memory = std::span<Value>;
using ConstMemory = std::span<const Value>;

inline bool testBit(ConstMemory memory, int bit) {
    return (memory[bit >> 6].bits >> (bit & 63) & 1U) != 0;
}

inline void setBit(Memory memory, int bit, bool on) {
    std::uint64_t& word = memory[bit >> 6].bits;
    const std::uint64_t mask = std::uint64_t{1} << (bit & 63);
    word = on ? word | mask : word & ~mask;
}

/// The first set bit in [from, end), or `end`. As states are in document order, the next active state after an
/// active one is its first active child, if it has any.
inline int nextBit(ConstMemory memory, int from, int end) {
    while (from < end) {
        if (const std::uint64_t rest = memory[from >> 6].bits >> (from & 63); rest != 0)
            return std::min(end, from + std::countr_zero(rest));
        from = (from | 63) + 1;
    }
    return end;
}

/// Turns a document's value into a running one. Only the host can, for the opaque types.
using Resolver = std::function<Value(const Datum&)>;

/// Memory for an agent that has not started yet.
void initialise(const Program& program, Memory memory, const Resolver& resolve);
/// Makes an event visible in the next think. False if it was already waiting, and so counts once.
bool post(const Program& program, Memory memory, int event, std::span<const Value> values = {});
/// The innermost active states, in document order.
std::vector<int> activeLeaves(const Program& program, ConstMemory memory);

inline bool hasStarted(ConstMemory memory) {
    return testBit(memory, 0);
}

} // namespace sandtable::engine
