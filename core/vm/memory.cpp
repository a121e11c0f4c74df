#include "vm/memory.h"

#include "base/lists.h"
#include "vm/event_queue.h"

namespace sandtable::engine {

void initialise(const Program& program, Memory memory, const Resolver& resolve) {
    std::ranges::fill(memory, Value());
    std::ranges::fill(memory.subspan(program.firstTimerSlot), Value::ofIndex(never));
    for (const std::vector<Datum>* data : {&program.parameters, &program.variables, &program.eventValues})
        for (const Datum& datum : *data)
            if (datum.slot != none)
                memory[datum.slot] = resolve(datum);
    for (const Datum& value : program.eventValues)
        memory[value.slot + 1] = memory[value.slot];
}

bool post(const Program& program, Memory memory, int event, std::span<const Value> values) {
    if (program.queueSlot != none) {
        EventQueue(program, memory).push(event, values, EventQueue::arrived);
        return true;
    }
    const bool isNew = !testBit(memory, program.firstEventBit + event);
    setBit(memory, program.firstEventBit + event, true);
    const Range declared = program.events[event].values;
    for (int index = 0; index < std::min(declared.count, countOf(values)); ++index)
        memory[program.eventValues[declared.first + index].slot + 1] = values[index];
    return isNew;
}

std::vector<int> activeLeaves(const Program& program, ConstMemory memory) {
    std::vector<int> leaves;
    const int end = countOf(program.states);
    for (int state = nextBit(memory, 1, end); state < end; state = nextBit(memory, state + 1, end))
        if (program.isLeaf(state))
            leaves.push_back(state);
    return leaves;
}

} // namespace sandtable::engine
