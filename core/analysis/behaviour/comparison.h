#pragma once

#include "analysis/behaviour/verdict.h"
#include "analysis/proofs.h"

namespace sandtable::behaviour {

/// Two versions of a document, whose machines are compared one at a time. What was renamed goes by its later name in
/// both. Copies are cheap, and any thread may use one.
class Comparison {
public:
    Comparison(const Document& before, const Document& after);

    /// The later version's own machines that the earlier has too, by position.
    const QList<int>& machines() const { return m_machines; }
    /// A sentence on the changes that no verdict covers, or nothing.
    QString notCompared() const;

    /// It can take up to the time limit. Throws Error if the solver is missing.
    Verdict verdictOn(int machine, const ProofOptions& options = {}) const;

private:
    Document m_before;
    Document m_after;
    QList<int> m_machines;
    QStringList m_uncovered;
};

} // namespace sandtable::behaviour
