#include "vm/event_queue.h"

#include "base/lists.h"

namespace sandtable::engine {

void EventQueue::push(int event, std::span<const Value> values, Milliseconds due) {
    const int index = count();
    m_slots[0] = Value::ofIndex(index + 1);
    if (index == limits::queuedEvents)
        return;
    const Memory added = entry(index);
    std::ranges::fill(added, Value());
    added[0] = Value::ofIndex(due);
    added[1] = Value::ofIndex(event);
    std::copy_n(values.begin(), std::min(countOf(values), m_program.events[event].values.count), added.begin() + 2);
}

void EventQueue::remove(int index) {
    for (int later = index + 1; later < count(); ++later)
        std::ranges::copy(entry(later), entry(later - 1).begin());
    std::ranges::fill(entry(count() - 1), Value());
    if (!hasOverflowed())
        m_slots[0] = Value::ofIndex(count() - 1);
}

void EventQueue::cancel(int event, Milliseconds now) {
    for (int index = count() - 1; index >= 0; --index)
        if (entry(index)[1].index() == event && entry(index)[0].time() > now)
            remove(index);
}

void EventQueue::stampArrivals(Milliseconds now) {
    for (int index = 0; index < count(); ++index)
        if (entry(index)[0].time() == arrived)
            entry(index)[0] = Value::ofIndex(now);
}

std::optional<Milliseconds> EventQueue::pop(Milliseconds now, std::vector<Value>& taken) {
    int earliest = 0;
    for (int index = 1; index < count(); ++index)
        if (entry(index)[0].time() < entry(earliest)[0].time())
            earliest = index;
    const Milliseconds due = entry(earliest)[0].time();
    if (count() == 0 || due > now)
        return std::nullopt;
    appendEvent(m_program, entry(earliest)[1].index(), entry(earliest).subspan(2), taken);
    remove(earliest);
    return due;
}

std::vector<EventQueue::Waiting> EventQueue::waitingIn(const Program& program, ConstMemory memory) {
    std::vector<Waiting> all;
    for (int index = 0; index < std::min(memory[program.queueSlot].index(), limits::queuedEvents); ++index) {
        const ConstMemory entry =
            memory.subspan(program.queueSlot + 1 + index * program.queueWidth, program.queueWidth);
        all.push_back({entry[0].time(), entry[1].index(), entry.subspan(2)});
    }
    return all;
}

void appendEvent(const Program& program, int event, std::span<const Value> values, std::vector<Value>& list) {
    list.push_back(Value::ofIndex(event));
    for (int index = 0; index < program.events[event].values.count; ++index)
        list.push_back(index < countOf(values) ? values[index] : Value());
}

} // namespace sandtable::engine
