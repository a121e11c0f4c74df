#pragma once

#include "analysis/flow.h"
#include "analysis/proofs.h"
#include "analysis/subject.h"

namespace sandtable::proof {

/// The checking of one machine.
struct Inquiry {
    Subject& subject;
    const ProofOptions& options;
    Report report;
    QStringList& notes;
    bool saidOutOfTime = false;

    /// Runs `work` in a scope of its own. If the solver gives up, reports the question, which follows the words
    /// "could not decide".
    void attempt(const Site& site, const QString& question, const std::function<void()>& work);
    Item itemOfState(int state) const;
    /// Adds a state to those that a problem involves.
    void involve(Problem& problem, int state) const;
};

/// False if they contradict each other, which would make everything else seem impossible.
bool checkAssumptions(Inquiry& inquiry);
/// Impossible conditions, shadowed transitions, starved rules, and the states behind them.
Reach checkConditions(Inquiry& inquiry);
void checkNever(Inquiry& inquiry);
void checkFlicker(Inquiry& inquiry, const Reach& reach);

} // namespace sandtable::proof
