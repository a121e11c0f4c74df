#pragma once

#include "analysis/execution.h"

namespace sandtable::behaviour {

/// A Conduct with unknown contents.
struct Deeds {
    std::vector<proof::Deed> calls; ///< In their order.
    std::vector<proof::Deed> facts; ///< States, members, writes and claims, in any order.
};

/// What is true of a machine that has come from one moment to the next.
std::vector<proof::Deed> factsOf(proof::Moment& earlier, proof::Moment& moment, const QStringList& stateNames);

/// When two versions have done different things.
struct Mismatch {
    proof::Term any;
    proof::Term plain; ///< Even without a look at the values.
};

/// With `members`, groups and spots are the same if they have the same members there.
Mismatch mismatchOf(proof::Solver& solver, const Deeds& a, const Deeds& b, proof::Readings* members);

} // namespace sandtable::behaviour
