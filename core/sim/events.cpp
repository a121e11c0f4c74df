#include "sim/events.h"

namespace sandtable::sim {
namespace {

const engine::Program& programRunBy(const Context& context, int agent) {
    return *context.setup.programs[context.world.agents[agent].machine];
}

} // namespace

bool isListening(const Context& context, int index) {
    const Agent& agent = context.world.agents[index];
    return !agent.stopped && !engine::testBit(std::span(context.world.memory).subspan(agent.memory),
                                              programRunBy(context, index).finishedBit);
}

void postEvent(Context& context, int agent, int event, engine::Arguments values) {
    const engine::Program& program = programRunBy(context, agent);
    const engine::Memory memory =
        std::span(context.world.memory).subspan(context.world.agents[agent].memory, program.memorySize);
    if (!isListening(context, agent))
        context.record(Happening::Kind::IgnoredEvent, agent, program.events[event].text);
    else if (!engine::post(program, memory, event, values))
        countRepeat(context.world, agent, event);
}

void countRepeat(World& world, int agent, int event) {
    ++world.arrivals.try_emplace({agent, event}, 1).first->second;
}

void logRepeats(Context& context, int agent) {
    auto& arrivals = context.world.arrivals;
    for (auto each = arrivals.lower_bound({agent, 0}); each != arrivals.end() && each->first.first == agent;
         each = arrivals.erase(each))
        context.record(Happening::Kind::RepeatedEvent, agent,
                       programRunBy(context, agent).events[each->first.second].text, each->second);
}

} // namespace sandtable::sim
