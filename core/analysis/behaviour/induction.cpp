#include "analysis/behaviour/induction.h"

#include "analysis/behaviour/links.h"
#include "analysis/behaviour/lockstep.h"
#include "analysis/flow.h"
#include "base/lists.h"

namespace sandtable::behaviour {
namespace {

bool startAlike(Lockstep& both, Links& links) {
    proof::Solver& solver = both.later.solver;
    const proof::Solver::Scope scope(solver);
    Lockstep::Row row(both, proof::Readings::Lists::AnyMember);
    if (solver.isPossible(both.start(row).any))
        return false;
    links.dropBroken(both.before, both.after);
    return true;
}

proof::Moment anyMomentOfARun(proof::Subject& subject) {
    proof::Moment moment = anyMoment(subject, {.defaultParameters = true, .hasStaleTimers = true});
    const Reach reach(subject.program, {});
    for (int state = 1; state < countOf(subject.program.states); ++state)
        if (!reach.includes(state))
            subject.solver.require(!moment.active(state));
    return moment;
}

} // namespace

bool provesAlike(const Versions& versions, const ProofOptions& options) try {
    proof::Solver solver(options);
    Lockstep both(versions, solver);
    Links links(versions);
    if (!startAlike(both, links))
        return false;
    for (;;) {
        const proof::Solver::Scope scope(solver);
        both.after = anyMomentOfARun(both.later);
        both.before = anyMomentOfARun(both.earlier);
        solver.require(same(both.before.now, both.after.now));
        links.unite(both.before, both.after);
        Lockstep::Row row(both, proof::Readings::Lists::AnyMember);
        if (solver.isPossible(both.think(row, both.after.now).any))
            return false;
        // Assumptions that contradict each other would prove anything.
        if (!links.dropBroken(both.before, both.after))
            return (both.earlier.assumptions.empty() && both.later.assumptions.empty()) ||
                   solver.isPossible(solver.truth(true));
    }
} catch (const proof::GaveUp&) {
    return false;
}

} // namespace sandtable::behaviour
