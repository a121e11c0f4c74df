#include "sim/signals_heard.h"

namespace sandtable::sim {
namespace {

const Signal* strongestFor(const World& world, int team, int name, int leftOut) {
    const Signal* strongest = nullptr;
    for (const Signal& signal : world.sentSignals)
        if (signal.name == name && signal.agent != leftOut &&
            world.setup->stance(team, world.agents[signal.agent].team) == Stance::Ally &&
            (!strongest || signal.priority > strongest->priority))
            strongest = &signal;
    return strongest;
}

} // namespace

const Signal* SignalsHeard::strongest(const World& world, int agent, int name) {
    const int team = world.agents[agent].team;
    const auto [known, isNew] = m_strongest.try_emplace({team, name});
    auto& [first, second] = known->second;
    if (isNew) {
        first = strongestFor(world, team, name, none);
        second = first ? strongestFor(world, team, name, first->agent) : nullptr;
    }
    return first && first->agent == agent ? second : first;
}

} // namespace sandtable::sim
