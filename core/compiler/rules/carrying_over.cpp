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

Expr isQuiet(Lowering& lowering) {
    return lowering.extras.carryOver == Gained::Depends ? lowering.variable("is quiet", Base::Bool, 0)
                                                        : truth(lowering.extras.carryOver == Gained::IsSetQuietly);
}

bool runsOnEntry(Lowering& lowering, int state) {
    return !isTruth(isQuiet(lowering), true) && lowering.program.isRegion(state) &&
           lowering.state(state).enter.count > 0;
}

/// Makes a child active again, and the states around it, without running anything. The first to claim a place has it.
int reviveIn(Lowering& lowering, int state) {
    return lowering.define(Role::Revive, state, [&](Function& revive) {
        const Expr child = lowering.module.add(Variable{"state", stateType, {}, true});
        if (const int outer = state == 0 ? none : reviveIn(lowering, lowering.state(state).parent); outer != none)
            revive.body = evaluate(lowering.callOf(outer, {stateNumber(state)}));
        ThinVector<Arm> regions;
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

Block setIfUnset(const Expr& timer, Expr value, const Block& then = {}) {
    return timer.form == Form::Slot ? when(equal(timer, number(engine::never)), assign(timer, std::move(value)) + then)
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

/// After a reload, a changed `after`, `lasts` or `timeout` starts afresh, unless the designer can see the state's time.
Block startAfresh(Lowering& lowering, int state, engine::Duration duration) {
    if (lowering.extras.carryOver != Gained::Depends || lowering.program.showsTime(state) ||
        lowering.program.layout[duration.slot].kind == engine::SlotKind::Period)
        return {};
    const Expr kept = lowering.slot(duration.slot);
    const Expr passed = minus(primitive(Primitive::Now), lowering.slot(lowering.state(state).enteredSlot));
    return when(isQuiet(lowering), assign(kept, plus(kept, passed)));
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
            block += setIfUnset(expressions.duration(duration), expressions.milliseconds(duration.node),
                                startAfresh(lowering, state, duration));
        Block inside = lowering.inside(state, [&](int child) {
            return runsOnEntry(lowering, child) ? when(either(isRevived(lowering, child), isQuiet(lowering)),
                                                       complete(lowering, child), begin(lowering, child))
                                                : complete(lowering, child) + claimOrLeave(lowering, child);
        });
        if (lowering.program.isLeaf(state) || code.childSlot == none)
            return std::move(block) + std::move(inside);
        const Expr lacksChild = equal(lowering.child(state), stateNumber(engine::noState));
        if (isTruth(isQuiet(lowering), false))
            return std::move(block) + when(lacksChild, fill(lowering, state), std::move(inside));
        const int child = code.kind == StateKind::Priority ? lowering.program.lastChild(state)
                                                           : std::max(code.initial, engine::noState);
        inside = when(lacksChild, assign(lowering.child(state), stateNumber(child))) + std::move(inside);
        if (isTruth(isQuiet(lowering), true))
            return std::move(block) + std::move(inside);
        return std::move(block) +
               when(both(lacksChild, negated(isQuiet(lowering))), fill(lowering, state), std::move(inside));
    });
}

} // namespace

void defineCarryingOver(Lowering& lowering) {
    for (int state = 0; state < countOf(lowering.program.states); ++state)
        if (!lowering.program.isLeaf(state))
            reviveIn(lowering, state);
    lowering.define(Role::Complete, none, [&](Function& function) {
        const bool entersNothing = isTruth(isQuiet(lowering), true) && lowering.program.claims.empty();
        // An agent whose state is gone starts again.
        if (lowering.extras.carryOver == Gained::Depends) {
            function.parameters = {lowering.local("is reload", Base::Bool)};
            function.body = assign(isQuiet(lowering), both(function.parameters[0],
                                                           differs(lowering.child(0), stateNumber(engine::noState))));
        }
        function.body +=
            takeClaimsAgain(lowering) + complete(lowering, 0) + (entersNothing ? Block() : settleChoices(lowering));
        function.isRoot = function.beginsThink = true;
    });
}

void defineAbandon(Lowering& lowering) {
    const Program& program = lowering.program;
    const auto isChanged = [](int slot, ThinVector<Expr> state = {}) {
        return negated({.form = Form::Mark,
                        .type = Base::Bool,
                        .index = slot,
                        .mark = Mark::IsKept,
                        .operands = std::move(state)});
    };
    lowering.define(Role::Abandon, none, [&](Function& abandon) {
        const Expr isGone = lowering.local("is gone", Base::Bool);
        Block& body = abandon.body = {{Does::Declare, truth(false), isGone}};
        for (int state = 1; state < countOf(program.states); ++state)
            if (program.isLeaf(state) && !isHistory(program.states[state].kind))
                body += when(both(isActive(lowering, state), isChanged(none, {stateNumber(state)})),
                             assign(isGone, truth(true)));
        Block forgetting;
        for (int index = 0; index < countOf(program.layout); ++index) {
            const engine::Slot& slot = program.layout[index];
            const Block blank = assign(lowering.slot(index), constant(Program::blank(slot), slot.type));
            if (program.durationIn(slot) != none)
                body += when(isChanged(index), blank);
            else if (slot.kind == engine::SlotKind::TaskRuns)
                body += when(both(isActive(lowering, slot.subject), either(isGone, isChanged(index))),
                             cancelTask(lowering, slot.subject) + blank + clearOutcome(lowering, slot.subject));
            else if (slot.kind == engine::SlotKind::HoldsClaim)
                body += when(either(isGone, isChanged(index)), releaseClaim(lowering, slot.subject));
            else if (slot.kind == engine::SlotKind::Child || slot.kind == engine::SlotKind::Resume)
                forgetting += blank;
        }
        body += when(isGone, std::move(forgetting));
        abandon.isRoot = abandon.beginsThink = true;
    });
}

} // namespace sandtable::ir
