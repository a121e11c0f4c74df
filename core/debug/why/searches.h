#pragma once

#include "debug/recording.h"
#include "debug/why/why.h"

/// Which candidates of queries, and of rules over spots, are worth showing at a moment of a run.
namespace sandtable::debug {

/// By state, the names of the searches that lead to it or that it begins with: its own if it is a rule over spots, and
/// the queries in its keys, its `enter` and the transitions to it.
std::vector<QStringList> searchesOfStates(const engine::Program& program);

/// Finds searches by playing thinks again, and keeps those that it may be asked for next.
class SearchFinder {
public:
    /// Those of the agent's latest think up to `lately`, and those with which its present states were entered.
    QList<Search> find(const Recording& recording, int agent, Tick lately);
    /// Once the run is another, or its past has changed.
    void forget() { m_known.clear(); }

private:
    std::map<std::tuple<int, Tick, Tick>, QList<Search>> m_known; ///< By agent, last tick and number of ticks.
};

} // namespace sandtable::debug
