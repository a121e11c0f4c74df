#pragma once

#include "analysis/behaviour/deeds.h"
#include "analysis/behaviour/versions.h"

namespace sandtable::behaviour {

/// Executes two versions side by side, on the same unknown readings.
class Lockstep {
public:
    /// What both are told in one think.
    struct Row {
        Row(Lockstep& both, proof::Readings::Lists rowLists);
        Row(const Row&) = delete;
        Row& operator=(const Row&) = delete;

        proof::Readings::Lists lists;
        proof::Readings after;
        proof::Readings before;
    };

    Lockstep(const Versions& versions, proof::Solver& solver);

    /// Gives both their first memory, and starts them.
    Mismatch start(Row& row);
    /// Requires what the machines assume.
    Mismatch think(Row& row, const proof::Term& now);

    proof::Subject later;
    proof::Subject earlier;
    proof::Moment after;
    proof::Moment before;

private:
    Mismatch inBoth(Row& row, const std::function<void(proof::Execution&)>& work);

    const Versions& m_versions;
};

} // namespace sandtable::behaviour
