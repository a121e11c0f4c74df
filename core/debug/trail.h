#pragma once

#include "debug/recording.h"

namespace sandtable::debug {

/// An agent's variables after a tick.
struct Sample {
    Tick tick = 0;
    StateId state = noId; ///< The first of its innermost active ones.
    std::vector<engine::Value> variables;
};

/// The last few seconds of an agent, the latest last. All its samples are of the machine that the agent runs now.
class Trail {
public:
    static constexpr int seconds = 5;

    /// Moves on by one tick if it can, and otherwise plays those seconds again.
    void follow(const Recording& recording, int agent);
    /// Takes down the present moment, in place of an earlier note of the same tick.
    void note(const sim::Simulation& simulation, int agent);
    /// For when the run has been replaced.
    void clear() { *this = {}; }

    const std::deque<Sample>& samples() const { return m_samples; }

private:
    std::shared_ptr<const sim::Setup> m_setup;
    int m_agent = engine::none;
    std::deque<Sample> m_samples;
};

} // namespace sandtable::debug
