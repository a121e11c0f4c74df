#pragma once

#include "model/trial.h"
#include "trials/fixture.h"
#include "trials/statistics.h"

namespace sandtable::trials {

/// One of several parts of a sweep, for spreading it over computers.
struct Shard {
    int index = 0; ///< From 0.
    int count = 1;
};

struct SweepRun {
    int number = 0; ///< From 0. The seed changes fastest, then the last axis.
    double seconds = 0;
    QList<double> measures;
    QStringList stuck;
    QStringList flickered;
};

/// The runs that share their values on every axis.
struct SweepPoint {
    QList<double> values;
    QList<int> runs;           ///< Positions in the list of runs.
    QList<Estimate> estimates; ///< By measure.
};

/// A sweep that has been found fit to run.
class SweepPlan {
public:
    /// A sweep without measures takes the time in each of its agent's top states. Throws Error.
    SweepPlan(Document document, Sweep sweep);

    const Sweep& sweep() const { return m_sweep; }
    int runCount() const { return m_runCount; }
    int seedOf(int run) const { return m_sweep.firstSeed + run % m_sweep.seeds; }
    QList<double> valuesOf(int run) const;

    /// To open a run in the debugger, run this scenario of documentOf(run) with seedOf(run).
    int scenario() const { return m_scenario; }
    Document documentOf(int run) const;

    /// Blocks. In order of their numbers; once cancelled, only those that were finished. Throws Error.
    QList<SweepRun> run(const Control& control = {}, Shard shard = {}) const;
    /// In order of the runs' numbers.
    QList<SweepPoint> summary(const QList<SweepRun>& runs) const;

private:
    /// The watches are the measures in order, then `until`.
    Fixture fixtureOf(int run) const;
    std::optional<SweepRun> runOne(const Fixture& fixture, int number, const Control& control) const;

    Document m_document;
    Sweep m_sweep;
    int m_scenario = 0;
    int m_runCount = 0;
    QList<bool> m_isShare;
};

/// Everything that can be varied in a scenario, each with its present value as the only one.
QList<Axis> axesOf(const Document& document, int scenario);

/// "2,3,5", or "2:6" and "2:6:0.5" for steps from one end to the other. Throws Error.
QList<double> parseValues(const QString& text);

} // namespace sandtable::trials
