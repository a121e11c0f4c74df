#pragma once

#include "debug/history/run_log.h"
#include "debug/history/tally.h"
#include "debug/origins.h"
#include "sim/simulation.h"

namespace sandtable::debug {

/// The states that an agent is in, all at once.
struct Configuration {
    int machine = noId;    ///< Its id.
    QList<StateId> active; ///< Without those of inner machines, whose ids last only until the next edit.
    QList<StateId> innermost;
    QString title;
    QHash<StateId, Origin> inner; ///< The active states of inner machines, by their ids in the program of that time.
};

struct Heat {
    QHash<StateId, double> shares; ///< Of the time that agents have spent in the machine.
    QHash<TransitionId, int> firings;
};

/// What has happened in a run, in a form that can be looked up without running it again.
class History {
public:
    explicit History(bool keepsLog = true) : m_keepsLog(keepsLog) {}

    /// Takes down the happenings of the last tick or command.
    void note(const sim::Debuggee& debuggee);
    /// For when the agents' programs, names or states may have changed without a happening. It no longer knows the
    /// programs that it has seen.
    void noteAfresh(const sim::Debuggee& debuggee);
    void mark(int agent, const Lane::Mark& mark);
    void say(const sim::Debuggee& debuggee, const QString& text);
    void forgetAfter(Tick tick);
    /// Samples more of the oldest part until no more than `budget` bytes are left, or all before `now` is sampled.
    void thin(std::size_t budget, Tick now);
    /// See Recording::catchUp().
    void catchUp(const History& later);

    /// By agent.
    const std::vector<Lane>& lanes() const { return m_lanes; }
    Sampling sampling() const { return m_sampling; }
    const Configuration& configuration(int index) const { return m_configurations[index]; }
    /// The latest entries.
    const std::deque<LogEntry>& log() const { return m_log.entries(); }
    /// For all who ran the machine with this id, as their own or inside a state.
    Heat heat(int machine, Tick until) const;
    /// See Tally.
    QHash<TransitionId, Tick> lastFirings(int machine, int agent, Tick since, Tick until) const {
        return m_tally.lastFirings(machine, agent, since, until);
    }
    /// Of all that grows with the run.
    std::size_t bytes() const;

private:
    int configurationOf(const sim::Debuggee& debuggee, int agent);
    void notePhase(const sim::Debuggee& debuggee, int agent);
    void noteEntry(const sim::Debuggee& debuggee, const sim::Happening& entered);
    void noteFiring(const sim::Debuggee& debuggee, const sim::Happening& fired);
    Lane& edit(int agent);

    bool m_keepsLog;
    std::vector<Lane> m_lanes;
    std::vector<std::int64_t> m_lastEdits; ///< By agent: what `m_edits` was then.
    std::int64_t m_edits = 0;
    std::vector<Configuration> m_configurations;
    QMap<std::pair<const engine::Program*, std::vector<int>>, int> m_configurationOfStates; ///< By the innermost ones.
    QHash<const engine::Program*, std::vector<QStringList>> m_searchesOfStates;
    Tally m_tally;
    RunLog m_log;
    Sampling m_sampling;
    int m_removals = 0; ///< How often it has done anything but grow.
};

} // namespace sandtable::debug
