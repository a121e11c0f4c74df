// Entering and leaving states.

#include "compiler/rules/entry_order.h"
#include "compiler/rules/lowering.h"

#include <numeric>
#include <ranges>

namespace sandtable::ir {
namespace {

/// A region is active whenever its parallel state is, but for a moment while that is entered or left. Only `inState`
/// can tell.
Expr isAway(Lowering& lowering, int region) {
    return lowering.state(region).isAskedFor ? lowering.variable("is away", Base::Bool, region) : truth(false);
}

Block setAway(Lowering& lowering, int region, bool away) {
    return lowering.state(region).isAskedFor ? assign(isAway(lowering, region), truth(away)) : Block();
}

/// For all the regions of a parallel state, and theirs.
Block setRegionsAway(Lowering& lowering, int state, bool away) {
    Block block;
    lowering.program.forEachChild(state, [&](int child) {
        if (lowering.program.isRegion(child))
            block += setAway(lowering, child, away) + setRegionsAway(lowering, child, away);
    });
    return block;
}

Block startTimers(Lowering& lowering, int state) {
    Block block;
    for (const TransitionCode& transition : lowering.program.transitionsOf(state))
        if (transition.heldFor != none)
            block += assign(lowering.slot(transition.heldSlot), number(engine::never));
    for (const auto& [expressions, duration] : durationsOf(lowering, state))
        block += expressions.start(duration);
    return block;
}

/// In the child in which it was left, if it resumes; or else in its initial one.
Block resumeOrBegin(Lowering& lowering, int state) {
    const StateCode& code = lowering.state(state);
    Block asUsual = code.initial == none ? Block() : begin(lowering, code.initial);
    if (!code.resumes)
        return asUsual;
    ThinVector<Arm> arms;
    lowering.program.forEachChild(state, [&](int child) {
        if (child != code.initial && isContainer(lowering.state(child).kind))
            arms.push_back({stateNumber(child), begin(lowering, child)});
    });
    return switchOn(lowering.slot(code.resumeSlot), std::move(arms), std::move(asUsual));
}

/// A parallel state whose regions are all done sends its own event, and so on outwards.
Block reportDone(Lowering& lowering, int state) {
    const StateCode& code = lowering.state(state);
    Block block = code.doneEvent == none ? Block() : send(lowering, code.doneEvent);
    if (lowering.program.isRegion(state))
        block += when(isDone(lowering, code.parent), reportDone(lowering, code.parent));
    return block;
}

/// All of entering, once the state counts as active.
Block onEntry(Lowering& lowering, int state) {
    return lowering.run(Role::Enter, state, [&] {
        const StateCode& code = lowering.state(state);
        Block block = lowering.program.isRegion(state) ? Block() : setRegionsAway(lowering, state, true);
        if (code.enteredSlot != none)
            block += assign(lowering.slot(code.enteredSlot), primitive(Primitive::Now));
        block += clearOutcome(lowering, state) + takeClaim(lowering, state) + beginRest(lowering, state);
        block += lowering.mark(Mark::Entered, state) + ofState(lowering, state).statements(code.enter);
        block += startTask(lowering, state);
        block += startTimers(lowering, state);
        return code.kind == StateKind::Final ? std::move(block) + reportDone(lowering, code.parent) : std::move(block);
    });
}

/// All of leaving, while the state still counts as active.
Block onExit(Lowering& lowering, int state) {
    return lowering.run(Role::Exit, state, [&] {
        const StateCode& code = lowering.state(state);
        Block block = noteWhereToResume(lowering, state);
        for (int child = state + 1; child < code.end; child = lowering.state(child).end)
            if (isHistory(lowering.state(child).kind))
                block += remember(lowering, child);
        block += leaveInside(lowering, state);
        block += cancelTask(lowering, state);
        block += ofState(lowering, state).statements(code.exit) + releaseClaim(lowering, state) +
                 lowering.mark(Mark::Left, state);
        return lowering.program.isRegion(state) ? std::move(block)
                                                : std::move(block) + setRegionsAway(lowering, state, false);
    });
}

/// The steps of walkEntry().
struct EntrySteps {
    Lowering& lowering;
    Block block;

    void enter(int state) { block += ir::enter(lowering, state); }
    void begin(int state) { block += ir::begin(lowering, state); }
    void restore(int history) { block += ir::restore(lowering, history); }
};

} // namespace

Expr isActive(Lowering& lowering, int state) {
    if (state == 0 || isHistory(lowering.state(state).kind))
        return truth(state == 0);
    Expr isSelected =
        equal(lowering.child(lowering.program.selectedBy(state)), stateNumber(lowering.state(state).selector));
    return lowering.program.isRegion(state) ? both(isSelected, negated(isAway(lowering, state))) : isSelected;
}

Expr isDone(Lowering& lowering, int state) {
    const bool isParallel = lowering.state(state).kind == StateKind::Parallel;
    ThinVector<Expr> parts;
    lowering.program.forEachChild(state, [&](int child) {
        if (isParallel)
            parts.push_back(isDone(lowering, child));
        else if (lowering.state(child).kind == StateKind::Final)
            parts.push_back(isActive(lowering, child));
    });
    if (!isParallel || parts.empty())
        return anyOf(std::move(parts));
    return std::accumulate(parts.begin(), parts.end(), truth(true), both);
}

Expr hasEnteredChild(Lowering& lowering, int state) {
    return lowering.variable("has changed", Base::Bool, state);
}

std::vector<std::pair<Expressions, engine::Duration>> durationsOf(Lowering& lowering, int state) {
    std::vector<std::pair<Expressions, engine::Duration>> all;
    const auto add = [&](const Expressions& expressions, engine::Duration first, engine::Duration second) {
        for (const engine::Duration duration : {first, second})
            if (duration.node != none)
                all.emplace_back(expressions, duration);
    };
    const StateCode& code = lowering.state(state);
    add(ofState(lowering, state), code.outcome.lasts, code.outcome.timeout);
    for (int index = code.transitions.first; index < code.transitions.end(); ++index)
        add(ofTransition(lowering, index), lowering.transition(index).after, lowering.transition(index).every);
    return all;
}

Block enter(Lowering& lowering, int state) {
    const int parent = lowering.state(state).parent;
    if (state == 0 || lowering.program.isRegion(state))
        return (state == 0 ? Block() : setAway(lowering, state, false)) + onEntry(lowering, state);
    return assign(lowering.child(parent), stateNumber(state)) + assign(hasEnteredChild(lowering, parent), truth(true)) +
           onEntry(lowering, state);
}

Block fill(Lowering& lowering, int state) {
    return lowering.run(Role::Fill, state, [&]() -> Block {
        const StateCode& code = lowering.state(state);
        switch (code.kind) {
        case StateKind::Parallel: return lowering.inside(state, [&](int region) { return begin(lowering, region); });
        case StateKind::Priority: return lowering.program.isLeaf(state) ? Block() : pickOnEntry(lowering, state);
        case StateKind::Sequence:
        case StateKind::Plain:
            if (code.starts.count > 0)
                return enterTargets(lowering, state, lowering.program.listIn(code.starts));
            return resumeOrBegin(lowering, state);
        case StateKind::Choice:
        case StateKind::Final:
        case StateKind::History:
        case StateKind::DeepHistory: break;
        }
        return {};
    });
}

Block begin(Lowering& lowering, int state) {
    Block block = enter(lowering, state);
    return std::move(block) + fill(lowering, state);
}

Block beginActiveChild(Lowering& lowering, int state) {
    return assign(hasEnteredChild(lowering, state), truth(true)) + lowering.inside(state, [&](int child) {
        Block block = onEntry(lowering, child);
        return std::move(block) + fill(lowering, child);
    });
}

Block enterTargets(Lowering& lowering, int from, std::span<const int> targets) {
    EntrySteps steps{lowering};
    engine::walkEntry(lowering.program, from, targets, steps);
    return std::move(steps.block);
}

Block leave(Lowering& lowering, int state) {
    return onExit(lowering, state) +
           (lowering.program.isRegion(state)
                ? setAway(lowering, state, true)
                : assign(lowering.child(lowering.state(state).parent), stateNumber(engine::noState)));
}

/// Regions are left last to first.
Block leaveInside(Lowering& lowering, int state) {
    return lowering.run(Role::LeaveInside, state, [&] {
        if (lowering.state(state).childSlot != none)
            return lowering.inside(state, [&](int child) { return onExit(lowering, child); }) +
                   assign(lowering.child(state), stateNumber(engine::noState));
        std::vector<int> regions;
        lowering.program.forEachChild(state, [&](int region) { regions.push_back(region); });
        Block block;
        for (const int region : std::views::reverse(regions))
            block += leave(lowering, region);
        return block;
    });
}

} // namespace sandtable::ir
