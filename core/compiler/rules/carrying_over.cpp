// How an agent goes on in an edited machine, after an edit during a run or from a saved game. The caller copies the
// slots that both versions have, but for those of children. It calls Revive for each state that was active, the
// innermost first, and then Complete.

#include "base/lists.h"
#include "compiler/rules/lowering.h"

namespace sandtable::ir {
namespace {

/// A region that is new has to be entered. Otherwise it counts as active along with its parallel state.
Expr isRevived(Lowering& lowering, int region) {
    return lowering.variable("is revived", Base::Bool, region);
}

bool isQuiet(const Lowering& lowering) {
    return lowering.extras.carryOver == Gained::IsSetQuietly;
}

bool runsOnEntry(const Lowering& lowering, int state) {
    return !isQuiet(lowering) && lowering.program.isRegion(state) && lowering.state(state).enter.count > 0;
}

/// Makes a child active again, and the states around it, without running anything. The first to claim a place has it.
int reviveIn(Lowering& lowering, int state) {
    return lowering.define(Role::Revive, state, [&](Function& revive) {
        const Expr child = lowering.module.add(Variable{"state", stateType, {}, true});
        if (const int outer = state == 0 ? none : reviveIn(lowering, lowering.state(state).parent); outer != none)
            revive.body = evaluate(call(lowering.module, outer, {stateNumber(state)}));
        std::vector<Arm> regions;
        lowering.program.forEachChild(state, [&](int region) {
            if (runsOnEntry(lowering, region))
                regions.push_back({stateNumber(region), assign(isRevived(lowering, region), truth(true))});
        });
        revive.body += switchOn(child, std::move(regions));
        if (lowering.state(state).childSlot != none)
            revive.body +=
                when(both(isActive(lowering, state), equal(lowering.child(state), stateNumber(engine::noState))),
                     assign(lowering.child(state), child));
        revive.parameters = {child};
        revive.isRoot = true;
    });
}

Block setIfUnset(const Expr& timer, Expr value) {
    return timer.form == Form::Slot ? when(equal(timer, number(engine::never)), assign(timer, std::move(value)))
                                    : Block();
}

/// An active state that does not hold its claim takes it. If it cannot, its parent starts over.
Block claimOrLeave(Lowering& lowering, int state) {
    const StateCode& code = lowering.state(state);
    if (code.claim.value == none)
        return {};
    const Block ofItsMember =
        code.each == none ? Block() : assign(candidateOf(lowering, state), lowering.slot(code.memberSlot));
    Block leaving = leave(lowering, state);
    leaving += fill(lowering, code.parent);
    return when(negated(lowering.slot(code.claim.heldSlot)),
                ofItsMember +
                    when(isAvailable(lowering, state),
                         prepareClaim(lowering, state, wantedBy(lowering, state)) + takeClaim(lowering, state),
                         std::move(leaving)));
}

/// Starts the task and timers that an active state has gained, and gives it its default inside if it lacks one.
Block complete(Lowering& lowering, int state) {
    return lowering.run(Role::Finish, state, [&] {
        const StateCode& code = lowering.state(state);
        Block block;
        if (code.enteredSlot != none)
            block = setIfUnset(lowering.slot(code.enteredSlot), primitive(Primitive::Now));
        const engine::OutcomeCode& outcome = code.outcome;
        if (outcome.task != none)
            block += when(negated(either(lowering.slot(outcome.taskSlot), outcomeStands(lowering, state))),
                          startTask(lowering, state));
        for (const auto& [expressions, duration] : durationsOf(lowering, state))
            block += setIfUnset(expressions.duration(duration), expressions.milliseconds(duration.node));
        Block inside = lowering.inside(state, [&](int child) {
            return runsOnEntry(lowering, child)
                       ? when(isRevived(lowering, child), complete(lowering, child), begin(lowering, child))
                       : complete(lowering, child) + claimOrLeave(lowering, child);
        });
        if (lowering.program.isLeaf(state) || code.childSlot == none)
            return std::move(block) + std::move(inside);
        const Expr lacksChild = equal(lowering.child(state), stateNumber(engine::noState));
        if (!isQuiet(lowering))
            return std::move(block) + when(lacksChild, fill(lowering, state), std::move(inside));
        const int child = code.kind == StateKind::Priority ? lowering.program.lastChild(state)
                                                           : std::max(code.initial, engine::noState);
        return std::move(block) + when(lacksChild, assign(lowering.child(state), stateNumber(child))) +
               std::move(inside);
    });
}

} // namespace

void defineCarryingOver(Lowering& lowering) {
    for (int state = 0; state < countOf(lowering.program.states); ++state)
        if (!lowering.program.isLeaf(state))
            reviveIn(lowering, state);
    lowering.define(Role::Complete, none, [&](Function& function) {
        const bool entersNothing = isQuiet(lowering) && lowering.program.claims.empty();
        function.body =
            takeClaimsAgain(lowering) + complete(lowering, 0) + (entersNothing ? Block() : settleChoices(lowering));
        function.isRoot = function.beginsThink = true;
    });
}

} // namespace sandtable::ir
