#pragma once

#include "debug/origins.h"
#include "sim/simulation.h"

#include <deque>

namespace sandtable::debug {

/// Counts a run's ticks. What tick 1 does has happened when the world's `tick` is 1.
using Tick = std::int64_t;

struct LogEntry {
    Tick tick = 0;
    Milliseconds time = 0;
    int agent = engine::none;
    QString name; ///< The agent's, at that time.
    QString text;
    sim::Happening::Kind kind = sim::Happening::Kind::Change;
};

/// The states that an agent is in, all at once.
struct Configuration {
    int machine = noId;    ///< Its id.
    QList<StateId> active; ///< Without those of inner machines, whose ids last only until the next edit.
    QList<StateId> innermost;
    QString title;
    QHash<StateId, Origin> inner; ///< The active states of inner machines, by their ids in the program of that time.
};

/// One agent's past.
struct Lane {
    struct Phase {
        std::int32_t from = 0;
        int configuration = engine::none; ///< `none` while it has no machine running.
    };
    struct Mark {
        enum class Kind { Event, Order, Break };

        Tick tick = 0;
        Kind kind = Kind::Event;
        QString text;
    };

    struct Entry {
        std::int32_t tick = 0;
        StateId state = noId;
    };

    QString name;
    std::vector<Phase> phases; ///< Each lasts until the next.
    std::vector<Mark> marks;
    std::vector<Entry> searchingEntries; ///< Of the states that begin with a search. See searchesOfStates().

    /// The position of the phase that holds at this tick, or -1.
    int phaseAt(Tick tick) const;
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
    /// For an agent whose states have changed without a happening.
    void notePhase(const sim::Debuggee& debuggee, int agent);
    /// Before the programs that it has seen are freed.
    void forgetPrograms();
    void mark(int agent, const Lane::Mark& mark);
    void say(const sim::Debuggee& debuggee, const QString& text);
    void forgetAfter(Tick tick);
    /// See Recording::catchUp().
    void catchUp(const History& later);

    /// By agent.
    const std::vector<Lane>& lanes() const { return m_lanes; }
    const Configuration& configuration(int index) const { return m_configurations[index]; }
    /// The latest entries.
    const std::deque<LogEntry>& log() const { return m_log; }
    /// For all who ran the machine with this id, as their own or inside a state.
    Heat heat(int machine, Tick until) const;
    /// When the agent last fired each of a machine's transitions, if that was after `since` and not after `until`.
    QHash<TransitionId, Tick> lastFirings(int machine, int agent, Tick since, Tick until) const;
    std::size_t bytes() const { return m_entries * sizeof(Firing); }

private:
    struct Firing {
        std::int32_t tick = 0;
        int agent = 0;
    };

    /// What an agent has called, as hashes.
    struct Calls {
        std::int64_t think = 0;
        std::vector<std::size_t> inThink;
        std::vector<std::size_t> before; ///< In the think before that.
    };

    int configurationOf(const sim::Debuggee& debuggee, int agent);
    void noteEntry(const sim::Debuggee& debuggee, const sim::Happening& entered);
    void noteFiring(const sim::Debuggee& debuggee, const sim::Happening& fired);
    bool repeats(const sim::Debuggee& debuggee, const sim::Happening& happening);
    void append(LogEntry entry);

    bool m_keepsLog;
    std::vector<Lane> m_lanes;
    std::vector<Configuration> m_configurations;
    QHash<std::pair<const engine::Program*, QList<int>>, int> m_configurationOfStates; ///< By the innermost states.
    QHash<const engine::Program*, std::vector<QStringList>> m_searchesOfStates;
    QHash<int, QHash<TransitionId, std::vector<Firing>>> m_firings; ///< By the machine's id.
    std::vector<Calls> m_calls;                                     ///< By agent.
    std::deque<LogEntry> m_log;
    std::size_t m_logged = 0; ///< Also counts what has left the log.
    std::size_t m_entries = 0;
    int m_forgettings = 0;
};

} // namespace sandtable::debug
