#include "sim/events.h"

namespace sandtable::sim {
namespace {

const engine::Program& programRunBy(const Board& board, int agent) {
    return *board.stage.programs[board.world.agents[agent].machine];
}

} // namespace

bool isListening(const Board& board, int index) {
    const Agent& agent = board.world.agents[index];
    return !agent.stopped && !engine::testBit(std::span(board.world.memory).subspan(agent.memory),
                                              programRunBy(board, index).finishedBit);
}

void postEvent(Board& board, int agent, int event, engine::Arguments values) {
    const engine::Program& program = programRunBy(board, agent);
    const engine::Memory memory =
        std::span(board.world.memory).subspan(board.world.agents[agent].memory, program.memorySize);
    if (!isListening(board, agent))
        board.record(Happening::Kind::IgnoredEvent, agent, program.events[event].text);
    else if (!engine::post(program, memory, event, values))
        countRepeat(board.world, agent, event);
}

void countRepeat(World& world, int agent, int event) {
    ++world.arrivals.try_emplace({agent, event}, 1).first->second;
}

void logRepeats(Board& board, int agent) {
    auto& arrivals = board.world.arrivals;
    for (auto each = arrivals.lower_bound({agent, 0}); each != arrivals.end() && each->first.first == agent;
         each = arrivals.erase(each))
        board.record(Happening::Kind::RepeatedEvent, agent, programRunBy(board, agent).events[each->first.second].text,
                     each->second);
}

} // namespace sandtable::sim
