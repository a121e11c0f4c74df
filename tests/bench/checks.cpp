// The proofs.

#include "bench/bench.h"

#include "analysis/proofs.h"

namespace sandtable::bench {
namespace {

/// Random conditions flicker all over, and each flicker costs a search for its witness. A `for` cures them.
Work proving(bool flickers) {
    Machine machine = chart(200, 8, 0.1);
    for (const TransitionId id : allTransitions(machine))
        machine.transitions.edit(id).heldFor = flickers ? "" : "1";
    return [document = Document{{machine}}] {
        require(std::ranges::count(checkThoroughly(document).problems, ProblemCode::Undecided, &Problem::code) == 0,
                "all is decided");
    };
}

} // namespace

void addChecks() {
    time("check: 200 states", [] { return proving(false); });
    time("check: 200 states that flicker", [] { return proving(true); });
    bench::target("check: 200 states", {}, 1);
    bench::target("check: 200 states that flicker", {}, 1);
}

} // namespace sandtable::bench
