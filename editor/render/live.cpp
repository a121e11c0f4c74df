#include "render/live.h"

#include "base/lists.h"
#include "sim/watcher.h"

namespace sandtable::render {
namespace {

using engine::none;

template <class Visit>
void forEachActive(const sim::Simulation& simulation, int agent, const Visit& visit) {
    const engine::ConstMemory memory = simulation.memoryOf(agent);
    if (engine::hasStarted(memory))
        visit(0);
    engine::forEachActive(*simulation.programOf(agent), memory, visit);
}

void addScores(Live& live, sim::Watcher& watcher, int priority) {
    const engine::Program& program = watcher.program();
    double highest = 0;
    program.forEachChild(priority, [&](int rule) {
        const engine::StateCode& code = program.states[rule];
        Live::Score& score = live.scores[code.id];
        score.applies = code.when == none || watcher.value(code.when).value_or(engine::Value::ofTruth(true)).truth();
        if (const auto value = code.score == none ? engine::Value() : watcher.value(code.score))
            score.value = value->number();
        if (std::isfinite(score.value.value_or(0)))
            highest = std::max(highest, score.value.value_or(0));
    });
    program.forEachChild(priority, [&](int rule) {
        Live::Score& score = live.scores[program.states[rule].id];
        score.share = highest > 0     ? std::fmin(1, std::fmax(0, score.value.value_or(0) / highest))
                      : score.applies ? 1
                                      : 0;
    });
}

} // namespace

Live liveView(const sim::Simulation& simulation, int agent) {
    Live live;
    const engine::Program* program = simulation.programOf(agent);
    if (!program)
        return live;
    sim::Watcher watcher(simulation, agent);
    forEachActive(simulation, agent, [&](int state) {
        live.active << program->states[state].id;
        if (program->states[state].kind == StateKind::Priority)
            addScores(live, watcher, state);
        for (const engine::TransitionCode& transition : program->transitionsOf(state)) {
            if (transition.when == none)
                continue;
            const std::optional<engine::Value> value = watcher.value(transition.when);
            live.conditions[transition.id] = {value ? std::optional(value->truth()) : std::nullopt,
                                              watcher.readings(transition.when).join(", ")};
        }
    });
    for (int other = 0; other < countOf(simulation.world().agents); ++other)
        if (simulation.programOf(other) == program && !simulation.world().agents[other].stopped)
            forEachActive(simulation, other, [&](int state) { ++live.agents[program->states[state].id]; });
    return live;
}

} // namespace sandtable::render
