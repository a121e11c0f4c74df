#pragma once

#include "sim/simulation.h"

#include "vocabulary/scope.h"
#include <atomic>

/// Runs that are made to learn something: tests and sweeps.
namespace sandtable::trials {

/// Lets another thread follow and stop long work.
struct Control {
    int threads = 0; ///< 0 for one on each core.
    const std::atomic<bool>* cancelled = nullptr;
    /// Called after each run, from any thread but never from two at once.
    std::function<void(int done, int total)> progress;

    bool isCancelled() const { return cancelled && *cancelled; }
};

/// As sandtable::inParallel(), but it reports its progress, and just ends when it is cancelled.
void inParallel(int count, const Control& control, const std::function<void(int)>& work);

/// The position of the named scenario, or of the first for no name. Throws Error.
int scenarioNamed(const Document& document, const QString& name);

/// Gives whether it is a condition. Throws Error unless it is that or a number, and free of chance.
bool checkWatchable(const MachineScope& scope, const QString& expression, bool mustBeCondition);

/// A scenario made ready to run, with expressions to watch that leave the run as it is. Everything throws Error.
class Fixture {
public:
    Fixture(Document document, int scenario);

    const Scenario& scenario() const { return m_document.scenarios[m_scenario]; }
    /// The position among the pieces of one that has a machine.
    int agentNamed(const QString& name) const;
    const Machine& machineOf(int piece) const;

    /// Adds a number or condition to watch, as that agent's machine would see it, and gives its number.
    int watch(int piece, const QString& expression, bool mustBeCondition);
    bool isCondition(int watched) const { return m_probes[watched].isCondition; }

    /// After the last watch().
    void build();
    const std::shared_ptr<const sim::Setup>& setup() const { return m_setup; }

    /// True is 1.
    double read(const sim::Simulation& simulation, int watched) const;
    /// What an expression looked at, for a message: "OwnHealth = 31".
    QStringList readings(const sim::Simulation& simulation, int watched) const;

private:
    struct Probe {
        int piece;
        int machine;
        QString input;
        bool isCondition;
        int node = engine::none;
    };

    Document m_document;
    int m_scenario;
    std::vector<Probe> m_probes;
    std::shared_ptr<const sim::Setup> m_setup;
};

/// The time of the tick that has just run, which is what the log gives for its happenings.
Milliseconds timeOfLastTick(const sim::Debuggee& debuggee);

} // namespace sandtable::trials
