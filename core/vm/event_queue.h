#pragma once

#include "vm/memory.h"

#include <limits>
#include <optional>

namespace sandtable::engine {

/// An agent's external events under `scxml` rules, in the order in which they were sent. It is a view of the agent's
/// memory, so rewinding restores it: a count, then for each event when it is due, which it is, and its values.
class EventQueue {
public:
    /// When an event from outside is due, until the next think puts its own time there.
    static constexpr Milliseconds arrived = std::numeric_limits<Milliseconds>::min() / 2;

    EventQueue(const Program& program, Memory memory)
        : m_program(program), m_slots(memory.subspan(program.queueSlot, program.queueSize())) {}

    /// Says whether the machine was stopped for running away. It comes after the last event.
    static int stoppedSlot(const Program& program) { return program.queueSlot + program.queueSize() - 1; }

    /// Whether an event has been lost for want of room.
    bool hasOverflowed() const { return m_slots[0].index() > limits::queuedEvents; }

    void push(int event, std::span<const Value> values, Milliseconds due);
    /// Removes the sends of this event that are due later than `now`.
    void cancel(int event, Milliseconds now);
    void stampArrivals(Milliseconds now);
    /// Removes the earliest event that is due, appends it to `taken` as appendEvent() does, and gives its time.
    std::optional<Milliseconds> pop(Milliseconds now, std::vector<Value>& taken);

    struct Waiting {
        Milliseconds due;
        int event;
        ConstMemory values;
    };
    /// In the order in which they were sent.
    static std::vector<Waiting> waitingIn(const Program& program, ConstMemory memory);

private:
    int count() const { return std::min(m_slots[0].index(), limits::queuedEvents); }
    Memory entry(int index) const { return m_slots.subspan(1 + index * m_program.queueWidth, m_program.queueWidth); }
    void remove(int index);

    const Program& m_program;
    Memory m_slots;
};

/// The event's number, then exactly as many values as it declares.
void appendEvent(const Program& program, int event, std::span<const Value> values, std::vector<Value>& list);

} // namespace sandtable::engine
