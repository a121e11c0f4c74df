#include "debug/trail.h"

namespace sandtable::debug {

void Trail::follow(const Recording& recording, int agent) {
    const Tick now = recording.tick();
    const Tick last = m_samples.empty() ? -2 : m_samples.back().tick;
    if (agent != m_agent || (last != now && last != now - 1)) {
        constexpr int mostAgentsPlayedAgain = 100;
        clear();
        if (recording.simulation().agentCount() <= mostAgentsPlayedAgain)
            recording.segment(now - Tick{seconds} * recording.simulation().setup().scenario.ticksPerSecond, now)
                .play({}, [&](const sim::Debuggee& past) {
                    note(*past.simulation(), agent);
                    return true;
                });
    }
    note(recording.simulation(), agent);
}

void Trail::note(const sim::Simulation& simulation, int agent) {
    const sim::World& world = simulation.world();
    const engine::Program* program = simulation.programOf(agent);
    if (m_setup != world.setup || m_agent != agent)
        m_samples.clear();
    m_setup = world.setup;
    m_agent = agent;
    if (!program)
        return;
    const engine::ConstMemory memory = simulation.memoryOf(agent);
    const std::vector<int> leaves = engine::activeLeaves(*program, memory);
    Sample sample{world.tick, leaves.empty() ? noId : program->states[leaves.front()].id};
    for (int index = 0; index < countOf(program->variables); ++index)
        sample.variables.push_back(program->variables[index].scope == Scope::Agent
                                       ? memory[program->variables[index].slot]
                                       : world.shared[sim::sharedIndex(*m_setup, world.agents[agent], index)]);
    if (!m_samples.empty() && m_samples.back().tick == world.tick)
        m_samples.pop_back();
    m_samples.push_back(std::move(sample));
    while (m_samples.front().tick < world.tick - Tick{seconds} * m_setup->scenario.ticksPerSecond)
        m_samples.pop_front();
}

} // namespace sandtable::debug
