#include "sim/events.h"

#include "base/lists.h"

namespace sandtable::sim {

bool isListening(const Context& context, int agent) {
    const World& world = context.world;
    return !world.agents[agent].stopped && !engine::hasEnded(*world.programOf(agent), world.memoryOf(agent));
}

void postEvent(Context& context, int agent, int event, engine::Arguments values) {
    const engine::Program& program = *context.world.programOf(agent);
    const engine::Memory memory =
        std::span(context.world.memory).subspan(context.world.agents[agent].memory, program.memorySize);
    const engine::EventCode& code = program.events[event];
    if (!isListening(context, agent)) {
        context.record(Happening::Kind::IgnoredEvent, agent, code.text);
    } else if (!engine::post(program, memory, event, values)) {
        if (code.isKept())
            context.record(Happening::Kind::DroppedEvent, agent, code.text);
        else
            countRepeat(context.world.arrivals, agent, event);
    }
}

int arrivalsWaiting(const engine::Program& program, engine::ConstMemory memory, int event) {
    const engine::EventCode& code = program.events[event];
    if (code.isKept())
        return static_cast<int>(memory[code.queue.waitingSlot].number() + memory[code.queue.arrivedSlot].number());
    return code.pendingSlot != none && memory[code.pendingSlot].truth() ? 1 : 0;
}

/// A machine that does not listen for noises is deaf to them, which is not worth a line in the log.
void makeNoise(Context& context, int maker, double radius) {
    World& world = context.world;
    const QPointF here = positionOfAgent(world, maker);
    const Value where = positionValue(here);
    world.visualEffects.push_back({world.agents[maker].unit, none, here, here, radius, context.now()});
    context.neighbours.forEachWithin(world, here, radius, [&](int unit) {
        const int index = agentOf(world, world.units[unit]);
        const engine::Program* program = index == maker ? nullptr : world.programOf(index);
        const int event = program ? program->eventWithText(context.setup.noise.index()) : none;
        if (event == none || !isListening(context, index))
            return;
        const engine::Range values = program->events[event].values;
        const bool wantsPosition = values.count > 0 && program->eventValues[values.first].type == expr::Base::Position;
        postEvent(context, index, event, {&where, wantsPosition ? 1U : 0U});
    });
}

/// Two machines may declare one event differently, so values arrive only as far as their types agree.
void deliverEvent(Context& context, int agent, const engine::Program& sender, Value text, engine::Arguments values) {
    const engine::Program* program = context.world.programOf(agent);
    if (!program)
        return;
    const int event = program->eventWithText(text.index());
    if (event == none) {
        context.record(Happening::Kind::IgnoredEvent, agent, text.index());
        return;
    }
    const engine::Range wanted = program->events[event].values;
    const int firstSent = values.empty() ? 0 : sender.events[sender.eventWithText(text.index())].values.first;
    int agreeing = 0;
    while (agreeing < std::min(wanted.count, countOf(values)) &&
           program->eventValues[wanted.first + agreeing].type.base ==
               sender.eventValues[firstSent + agreeing].type.base)
        ++agreeing;
    postEvent(context, agent, event, values.first(agreeing));
}

void countRepeat(Arrivals& arrivals, int agent, int event) {
    ++arrivals.try_emplace({agent, event}, 1).first->second;
}

} // namespace sandtable::sim
