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

/// Says that the question, which follows the words "could not decide", needs more memory than there is for it.
QString outOfMemoryMessage(const ProofOptions& options, const QString& question);

/// False if they contradict each other, which would make everything else seem impossible.
bool checkAssumptions(Inquiry& inquiry);
/// Impossible conditions, shadowed transitions, starved rules, and the states behind them.
Reach checkConditions(Inquiry& inquiry);
void checkNever(Inquiry& inquiry);
/// Where there is a choice among circles, it reports those that are accepted.
void checkFlicker(Inquiry& inquiry, const Reach& reach, const QList<Acceptance>& accepted);

} // namespace sandtable::proof
