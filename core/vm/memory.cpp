#include "vm/memory.h"

#include "base/lists.h"
#include "vm/event_queue.h"

namespace sandtable::engine {
namespace {

bool enqueueLatest(const Program& program, Memory memory, const EventCode& event) {
    const double arrived = memory[event.queue.arrivedSlot].number();
    if (arrived >= limits::keptEvents)
        return false;
    const int end = static_cast<int>(memory[event.queue.waitingSlot].number() + arrived);
    for (int index = 0; index < event.values.count; ++index)
        memory[event.queue.valuesSlot + index * QueueCode::length + end] =
            memory[program.eventValues[event.values.first + index].slot + 1];
    memory[event.queue.arrivedSlot] = Value::ofNumber(arrived + 1);
    return true;
}

} // namespace

void initialise(const Program& program, Memory memory, const Resolver& resolve) {
    std::ranges::fill(memory, Value());
    for (int index = 0; index < countOf(program.layout); ++index) {
        const Slot& slot = program.layout[index];
        const Datum* datum = program.datumOf(slot);
        memory[index] = !datum                            ? Program::blank(slot)
                        : slot.kind == SlotKind::Arriving ? memory[datum->slot]
                                                          : resolve(*datum);
    }
}

bool post(const Program& program, Memory memory, int event, std::span<const Value> values) {
    if (program.queueSlot != none) {
        EventQueue(program, memory).push(event, values, EventQueue::arrived);
        return true;
    }
    const EventCode& code = program.events[event];
    for (int index = 0; index < std::min(code.values.count, countOf(values)); ++index)
        memory[program.eventValues[code.values.first + index].slot + 1] = values[index];
    if (code.isKept())
        return enqueueLatest(program, memory, code);
    return !std::exchange(memory[code.pendingSlot], Value::ofTruth(true)).truth();
}

bool hasEnded(const Program& program, ConstMemory memory) {
    const int top = memory[0].index();
    return (top > noState && program.states[top].kind == StateKind::Final) ||
           (program.queueSlot != none && memory[EventQueue::stoppedSlot(program)].truth());
}

std::vector<int> activeLeaves(const Program& program, ConstMemory memory) {
    std::vector<int> leaves;
    forEachActive(program, memory, [&](int state) {
        if (program.isLeaf(state))
            leaves.push_back(state);
    });
    return leaves;
}

} // namespace sandtable::engine
