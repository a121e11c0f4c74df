#include "analysis/behaviour/lockstep.h"

namespace sandtable::behaviour {

Lockstep::Row::Row(Lockstep& both, proof::Readings::Lists rowLists)
    : lists(rowLists), after(both.later, proof::Readings::Events::Any, lists), before(both.earlier, after) {}

Lockstep::Lockstep(const Versions& versions, proof::Solver& solver)
    : later(versions.after.machine, *versions.after.probed, solver),
      earlier(versions.before.machine, *versions.before.probed, solver, &later), after{&later}, before{&earlier},
      m_versions(versions) {
    later.hasStrength = earlier.hasStrength = versions.before.keepsStrength && versions.after.keepsStrength;
    earlier.assumptions = versions.before.assumptions;
}

Mismatch Lockstep::start(Row& row) {
    after = beforeStart(later);
    before = beforeStart(earlier);
    return inBoth(row, &proof::Execution::start);
}

Mismatch Lockstep::think(Row& row, const proof::Term& now) {
    before.now = after.now = now;
    return inBoth(row, [this](proof::Execution& execution) {
        execution.think();
        later.solver.require(execution.assumed());
    });
}

Mismatch Lockstep::inBoth(Row& row, const std::function<void(proof::Execution&)>& work) {
    const auto deedsOf = [&](proof::Moment& moment, proof::Readings& readings, const Side& side) {
        proof::Moment until = moment;
        proof::Execution execution(*moment.subject, moment, readings);
        work(execution);
        moment.requireOneCase();
        return Deeds{execution.calls(), factsOf(until, moment, side.stateNames)};
    };
    const Deeds fresh = deedsOf(after, row.after, m_versions.after);
    const Deeds old = deedsOf(before, row.before, m_versions.before);
    return mismatchOf(later.solver, old, fresh, row.lists == proof::Readings::Lists::UpToTwo ? &row.after : nullptr);
}

} // namespace sandtable::behaviour
