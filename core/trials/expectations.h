#pragma once

#include "trials/testing.h"

namespace sandtable::trials {

/// Follows one expectation through a run.
struct Judge {
    Expectation expectation;
    std::vector<int> states; ///< Those still to be entered, the next one last.
    bool isSettled = false;

    /// For an order of states. Throws Error for one that the program cannot be in.
    void findStates(const engine::Program& program);
    /// After each tick. It is settled as soon as its outcome is known. `holds` gives nothing where that is not known.
    bool goesWell(const sim::Debuggee& debuggee, int agent, Milliseconds end,
                  const std::function<std::optional<bool>()>& holds);
    /// A log has no seed. `readings` tells what the condition looked at.
    Failure failure(const sim::Debuggee& debuggee, int agent, std::optional<int> seed,
                    const std::function<QStringList()>& readings) const;

private:
    void followChanges(const sim::Debuggee& debuggee, int agent);
};

/// That an agent is in its present states at that time, with a name that says so. Throws Error if it is in none.
ScenarioTest testOfStates(const sim::Debuggee& debuggee, int agent, Milliseconds time);

} // namespace sandtable::trials
