#pragma once

#include "analysis/memory.h"

namespace sandtable::proof {

/// A pick writes its winner once for each rule, and as cases each write would change them all. So a variable that is
/// only ever set to known states holds a selection among their numbers, and gets its cases where they are needed.
class Picks {
public:
    explicit Picks(Solver& solver) : m_solver(solver) {}

    /// It takes one step more than for the selection before the last write.
    Term isNoState(const Term& selection);
    const Symbolic& casesOf(const Term& selection);

private:
    Solver& m_solver;
    QHash<int, Term> m_isNoState; ///< By the selection's id, as is the next.
    std::map<int, Symbolic> m_cases;
};

} // namespace sandtable::proof
