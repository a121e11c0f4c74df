#pragma once

#include "sim/senses.h"
#include "vm/runner.h"

namespace sandtable::sim {

class Thinker;

/// Runs the agents' machines, in a crowd on all cores. All that think in a tick see the same world: what they order is
/// put off until all have thought, and then takes effect in the order of the agents.
class Scheduler {
public:
    explicit Scheduler(Context& context);
    ~Scheduler();

    /// Every machine whose interval has passed thinks.
    void tick();
    /// In turn mode: this one thinks, at the time of the round.
    void takeTurn(int agent);
    /// See engine::Runner for these two. What the agents order takes effect with applyDeferred().
    bool revive(int agent, std::span<const int> states);
    bool carryOver(int agent, std::span<const int> states);
    void applyDeferred();
    /// Fires a transition between two ticks, if there is such an agent and its source is active.
    void force(int agent, int transition);
    void observe(int agent, engine::Observer* observer) {
        m_observed = agent;
        m_observer = observer;
    }

private:
    Thinker& begin(int thinker, int first, int end);
    /// For one agent, between two ticks.
    void runAlone(int agent, const std::function<void(Thinker&)>& run);

    Context& m_context;
    bool m_thinksInOrder;
    std::vector<std::unique_ptr<Thinker>> m_thinkers;
    int m_observed = none;
    engine::Observer* m_observer = nullptr;
};

} // namespace sandtable::sim
