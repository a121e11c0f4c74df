// How states succeed and fail, and what follows: tasks, the next step, and where to resume.

#include "compiler/outcome_links.h"
#include "compiler/rules/lowering.h"

#include <numeric>

namespace sandtable::ir {
namespace {

using engine::Cause;
using engine::OutcomeCode;

Expr flagAt(const Lowering& lowering, int slot) {
    return slot == none ? truth(false) : lowering.slot(slot);
}

Block setFlag(const Lowering& lowering, int slot, bool value) {
    return slot == none ? Block() : assign(lowering.slot(slot), truth(value));
}

Expr childrenSay(Lowering& lowering, int state, bool isSuccess) {
    if (!engine::childrenCanDecide(lowering.program, state, isSuccess))
        return truth(false);
    const StateKind kind = lowering.state(state).kind;
    ThinVector<Expr> signs;
    lowering.program.forEachChild(state, [&](int child) {
        const StateCode& code = lowering.state(child);
        const Expr says = kind == StateKind::Plain ? truth(code.kind == StateKind::Final && code.isFailure != isSuccess)
                          : isSuccess              ? hasSucceeded(lowering, child)
                                                   : hasFailed(lowering, child);
        signs.push_back(kind == StateKind::Parallel ? says : both(isActive(lowering, child), says));
    });
    if (!isSuccess || kind == StateKind::Plain)
        return anyOf(std::move(signs));
    return kind == StateKind::Sequence ? signs.back() : std::accumulate(signs.begin(), signs.end(), truth(true), both);
}

/// The first of these that applies decides.
ThinVector<Arm> verdicts(Lowering& lowering, int state, const Expr& hadOutcome) {
    const StateCode& code = lowering.state(state);
    const OutcomeCode& outcome = code.outcome;
    const Expressions expressions = ofState(lowering, state);
    ThinVector<Arm> arms;
    const auto decide = [&](Cause cause, bool isSuccess, Expr condition) {
        Block log = lowering.mark(Mark::Judged, state, {truth(isSuccess), number(static_cast<int>(cause))});
        Block block = setFlag(lowering, isSuccess ? outcome.succeededSlot : outcome.failedSlot, true) +
                      setFlag(lowering, cause == Cause::Task ? outcome.taskSlot : none, false) +
                      (cause == Cause::Children ? when(negated(hadOutcome), std::move(log))
                                                : setFlag(lowering, outcome.standsSlot, true) + std::move(log));
        arms.push_back({std::move(condition), std::move(block)});
    };
    const auto holds = [&](int node) { return node == none ? truth(false) : expressions.value(node); };
    const auto hasPassed = [&](engine::Duration duration) {
        return duration.node == none ? truth(false)
                                     : primitive(Primitive::HasElapsed,
                                                 {lowering.slot(code.enteredSlot), expressions.duration(duration)});
    };
    const auto taskIs = [&](engine::TaskStatus status) {
        const Program& program = lowering.program;
        return outcome.task == none
                   ? truth(false)
                   : equal(expressions.value({.op = engine::Op::Input, .index = program.tasks[outcome.task].status}),
                           constant(program.valueOf(status), program.statusType));
    };
    decide(Cause::Children, false, childrenSay(lowering, state, false));
    decide(Cause::Children, true, childrenSay(lowering, state, true));
    decide(Cause::FailsIf, false, holds(outcome.failsIf));
    decide(Cause::Task, false, taskIs(engine::TaskStatus::Failed));
    decide(Cause::Task, true, taskIs(engine::TaskStatus::Succeeded));
    decide(Cause::Until, true, holds(outcome.until));
    decide(Cause::Lasts, true, hasPassed(outcome.lasts));
    decide(Cause::NothingToDo, true, truth(outcome.succeedsAtOnce));
    decide(Cause::Timeout, false, hasPassed(outcome.timeout));
    return arms;
}

/// Regions go last to first.
Block judgeInside(Lowering& lowering, int state) {
    if (lowering.state(state).childSlot != none)
        return lowering.inside(state, [&](int child) { return judge(lowering, child); });
    Block block;
    lowering.program.forEachChild(state, [&](int region) { block = judge(lowering, region) + std::move(block); });
    return block;
}

/// The step after it, or noState.
int stepAfter(const Lowering& lowering, int step) {
    const StateCode& code = lowering.state(step);
    return code.isStep && code.end < lowering.state(code.parent).end ? code.end : engine::noState;
}

} // namespace

Expr hasSucceeded(Lowering& lowering, int state) {
    return flagAt(lowering, lowering.state(state).outcome.succeededSlot);
}

Expr hasFailed(Lowering& lowering, int state) {
    return flagAt(lowering, lowering.state(state).outcome.failedSlot);
}

Expr hasOutcome(Lowering& lowering, int state) {
    return either(hasSucceeded(lowering, state), hasFailed(lowering, state));
}

Expr outcomeStands(Lowering& lowering, int state) {
    const OutcomeCode& outcome = lowering.state(state).outcome;
    return outcome.standsSlot == none && outcome.hasKeys() ? hasOutcome(lowering, state)
                                                           : flagAt(lowering, outcome.standsSlot);
}

Block clearOutcome(Lowering& lowering, int state) {
    const OutcomeCode& outcome = lowering.state(state).outcome;
    return setFlag(lowering, outcome.succeededSlot, false) + setFlag(lowering, outcome.failedSlot, false) +
           setFlag(lowering, outcome.standsSlot, false);
}

Block startTask(Lowering& lowering, int state) {
    const OutcomeCode& outcome = lowering.state(state).outcome;
    if (outcome.task == none)
        return {};
    return setFlag(lowering, outcome.taskSlot, true) + lowering.mark(Mark::TaskBegins, outcome.task) +
           ofState(lowering, state).statement(lowering.program.code[outcome.call]) +
           lowering.mark(Mark::TaskBegan, outcome.task);
}

Block cancelTask(Lowering& lowering, int state) {
    const OutcomeCode& outcome = lowering.state(state).outcome;
    if (outcome.task == none)
        return {};
    return when(lowering.slot(outcome.taskSlot),
                ofState(lowering, state)
                    .statement({.op = engine::Op::Action, .index = lowering.program.tasks[outcome.task].cancel}));
}

/// What its own keys have decided stands. What its children say is read afresh.
Block judge(Lowering& lowering, int state) {
    return lowering.run(Role::Judge, state, [&] {
        Block inside = judgeInside(lowering, state);
        if (isTruth(hasOutcome(lowering, state), false))
            return inside;
        const OutcomeCode& outcome = lowering.state(state).outcome;
        const Expr hadOutcome = lowering.variable("had outcome", Base::Bool, state);
        Block afresh;
        if (!outcome.hasKeys() || outcome.standsSlot != none)
            afresh = assign(hadOutcome, hasOutcome(lowering, state)) + setFlag(lowering, outcome.succeededSlot, false) +
                     setFlag(lowering, outcome.failedSlot, false);
        return std::move(inside) + when(negated(outcomeStands(lowering, state)),
                                        std::move(afresh) + firstOf(verdicts(lowering, state, hadOutcome)));
    });
}

/// After a step that is not the last has succeeded, only the sequence's own keys can have given it an outcome.
Expr isOver(Lowering& lowering, int step) {
    if (stepAfter(lowering, step) == engine::noState)
        return truth(false);
    return both(hasSucceeded(lowering, step), negated(outcomeStands(lowering, lowering.state(step).parent)));
}

Block goOnFrom(Lowering& lowering, int step) {
    return settled(lowering, lowering.run(Role::GoOn, step, [&] {
        Block leaving = lowering.mark(Mark::WentOn, step) + leave(lowering, step);
        return std::move(leaving) + begin(lowering, stepAfter(lowering, step));
    }));
}

Block noteWhereToResume(Lowering& lowering, int state) {
    if (!lowering.state(state).resumes)
        return {};
    const Expr place = lowering.slot(lowering.state(state).resumeSlot);
    const Block exceptions = lowering.inside(state, [&](int child) {
        if (!isContainer(lowering.state(child).kind))
            return forgetWhereToResume(lowering, state);
        return lowering.state(child).isStep
                   ? when(hasSucceeded(lowering, child), assign(place, stateNumber(stepAfter(lowering, child))))
                   : Block();
    });
    return when(hasOutcome(lowering, state), forgetWhereToResume(lowering, state),
                assign(place, lowering.child(state)) + exceptions);
}

Block forgetWhereToResume(Lowering& lowering, int state) {
    const StateCode& code = lowering.state(state);
    return code.resumes ? assign(lowering.slot(code.resumeSlot), stateNumber(engine::noState)) : Block();
}

} // namespace sandtable::ir
