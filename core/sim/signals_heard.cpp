#include "sim/signals_heard.h"

namespace sandtable::sim {
namespace {

/// Takes one more into the strongest so far and the strongest of another sender's.
void rank(std::pair<const Signal*, const Signal*>& strongest, const Signal& signal) {
    auto& [first, second] = strongest;
    if (!first || signal.priority > first->priority) {
        if (first && first->agent != signal.agent)
            second = first;
        first = &signal;
    } else if (signal.agent != first->agent && (!second || signal.priority > second->priority)) {
        second = &signal;
    }
}

} // namespace

void SignalsHeard::note(const World& world) {
    if (m_candidates)
        return;
    decltype(m_strongest) bySenders;
    for (const Signal& signal : world.sentSignals)
        rank(bySenders[{world.agents[signal.agent].team, signal.name}], signal);
    std::vector<const Signal*>& candidates = m_candidates.emplace();
    for (const auto& [senders, strongest] : bySenders)
        candidates.insert(candidates.end(), {strongest.first, strongest.second});
    std::erase(candidates, nullptr);
    std::ranges::sort(candidates);
}

const Signal* SignalsHeard::strongest(const World& world, int agent, int name) {
    const int team = world.agents[agent].team;
    const auto [known, isNew] = m_strongest.try_emplace({team, name});
    if (isNew) {
        note(world);
        for (const Signal* signal : *m_candidates)
            if (signal->name == name && world.setup->stance(team, world.agents[signal->agent].team) == Stance::Ally)
                rank(known->second, *signal);
    }
    const auto [first, second] = known->second;
    return first && first->agent == agent ? second : first;
}

} // namespace sandtable::sim
