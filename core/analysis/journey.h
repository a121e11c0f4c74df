#pragma once

#include "analysis/execution.h"
#include "debug/dry_run/dry_run.h"

#include <deque>

namespace sandtable::proof {

/// Every run from the start, a think at a time. It has a scope of the solver to itself.
class Journey {
public:
    enum class Pace {
        Regular,  ///< A think in every interval.
        MayPause, ///< Longer gaps too, so that a minute's wait takes one row.
    };

    enum class Finding {
        None,
        Example, ///< The solver's is then the plainest that was found.
        NoTable, ///< Every example needs what a table of inputs has no room for.
    };

    Journey(Subject& subject, Pace pace);
    Journey(const Journey&) = delete;
    Journey& operator=(const Journey&) = delete;

    void think();
    int thinks() const { return static_cast<int>(m_committed.rows.size() + m_steps.size()); }
    Moment& moment() { return m_moment; }
    Readings& readings() { return m_steps.back().readings; }

    /// Looks for a run that meets the goal now.
    Finding reach(const Term& goal);
    /// Keeps only the solver's example of the run so far, which makes what follows easier to search. All terms that
    /// have been made since the journey began are forgotten.
    void commit();
    /// The rows of the solver's example, followed by `held` for so many more thinks.
    Witness witness(const Readings* held = nullptr, int heldThinks = 0) const;

private:
    struct Step {
        Readings readings;
        Term time;
    };
    struct Table {
        QList<ExampleRow> rows;
        QList<Milliseconds> times;
    };

    void start();
    void addExampleTo(Table& table) const;

    Subject& m_subject;
    Pace m_pace;
    std::optional<Solver::Scope> m_scope;
    Table m_committed;
    KnownMoment m_committedMoment;
    Moment m_moment;
    Term m_isRegular;
    Term m_startWritesAtOnce;
    std::deque<Step> m_steps; ///< Since the last commit.
};

/// Runs a witness in the real engine, watching the machine's `never` conditions. Throws GaveUp if it cannot be run.
std::vector<TraceLine> replay(const Subject& subject, const Witness& witness);

} // namespace sandtable::proof
