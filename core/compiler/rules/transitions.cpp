// When a transition is enabled, and what firing it does.

#include "base/lists.h"
#include "compiler/rules/lowering.h"

namespace sandtable::ir {
namespace {

constexpr int severalChoices = -2;

Expr hasElapsed(Lowering& lowering, int sinceSlot, Expr duration) {
    return primitive(Primitive::HasElapsed, {lowering.slot(sinceSlot), std::move(duration)});
}

/// Whether a whole multiple of the period, counted from the entry, has come since the think before.
Expr isDue(Lowering& lowering, int transition) {
    const TransitionCode& code = lowering.transition(transition);
    const Expr entered = lowering.slot(lowering.state(code.source).enteredSlot);
    Expr period = ofTransition(lowering, transition).duration(code.every);
    period = period.form == Form::Constant ? number(std::max(period.constant.number(), 1.0))
                                           : primitive(Primitive::Max, {period, number(1)});
    const auto periodsUntil = [&](const Expr& time) {
        return primitive(Primitive::Floor, {over(minus(time, entered), period)});
    };
    const Expr before = primitive(Primitive::Max, {lowering.slot(lowering.program.thoughtAtSlot + 1), entered});
    return below(periodsUntil(before), periodsUntil(primitive(Primitive::Now)));
}

/// Runs `exit` from the inside out, then the transition's `do`, then `enter` from the outside in.
Block take(Lowering& lowering, int transition) {
    return lowering.run(Role::Fire, transition, [&] {
        const TransitionCode& code = lowering.transition(transition);
        Block block = lowering.mark(Mark::Fired, transition);
        if (code.cooldown != none)
            block += assign(lowering.slot(code.firedSlot), primitive(Primitive::Now));
        if (code.target != none)
            block += code.domain == code.source
                         ? leaveInside(lowering, code.domain)
                         : leave(lowering, lowering.program.childToward(code.domain, code.source));
        block += ofTransition(lowering, transition).statements(code.actions);
        for (const int state : lowering.program.claimsEnteredBy(code))
            block += prepareClaim(lowering, state, wantedBy(lowering, state, transition));
        if (code.target != none && code.restarts)
            block += forgetWhereToResume(lowering, code.target);
        if (code.target != none)
            block += enterTargets(lowering, code.domain, {&code.target, 1});
        return block;
    });
}

/// A choice's first transition whose `when` holds fires.
Block branch(Lowering& lowering, int choice) {
    return lowering.run(Role::Branch, choice, [&] {
        ThinVector<Arm> arms;
        const engine::Range list = lowering.state(choice).transitions;
        for (int index = list.first; index < list.end(); ++index) {
            Expr isTaken = lowering.marked(Mark::Examined, index, isReady(lowering, index));
            // The last has no `when`.
            if (index == list.end() - 1)
                return firstOf(std::move(arms), (isTruth(isTaken, true) ? Block() : evaluate(std::move(isTaken))) +
                                                    take(lowering, index));
            arms.push_back({std::move(isTaken), take(lowering, index)});
        }
        return Block();
    });
}

bool isPlainChange(const Lowering& lowering, const TransitionCode& code) {
    return code.target != none && code.actions.count == 0 && code.cooldown == none &&
           lowering.state(code.target).claim.value == none && !(code.restarts && lowering.state(code.target).resumes) &&
           lowering.state(code.target).parent == code.domain && !isHistory(lowering.state(code.target).kind);
}

} // namespace

Block sample(Lowering& lowering, int state) {
    return lowering.run(Role::Sample, state, [&] {
        Block block;
        const engine::Range list = lowering.state(state).transitions;
        for (int index = list.first; index < list.end(); ++index) {
            const TransitionCode& code = lowering.transition(index);
            if (code.heldFor == none)
                continue;
            const Expr since = lowering.slot(code.heldSlot);
            const Expr never = number(engine::never);
            block += when(negated(ofTransition(lowering, index).value(code.when)), assign(since, never),
                          when(equal(since, never), assign(since, primitive(Primitive::Now))));
        }
        return std::move(block) + lowering.inside(state, [&](int child) { return sample(lowering, child); });
    });
}

Expr holds(Lowering& lowering, int transition) {
    const int target = lowering.transition(transition).holdsWhile;
    const bool endsTheMachine =
        target > 0 && lowering.state(target).kind == StateKind::Final && lowering.state(target).parent == 0;
    return target == none || endsTheMachine ? truth(false) : isActive(lowering, target);
}

Expr isReady(Lowering& lowering, int transition) {
    const TransitionCode& code = lowering.transition(transition);
    const Expressions expressions = ofTransition(lowering, transition);
    Expr ready = code.heldFor == none
                     ? expressions.condition(code.when)
                     : both(differs(lowering.slot(code.heldSlot), number(engine::never)),
                            hasElapsed(lowering, code.heldSlot, expressions.milliseconds(code.heldFor)));
    if (code.after.node != none)
        ready = both(std::move(ready),
                     hasElapsed(lowering, lowering.state(code.source).enteredSlot, expressions.duration(code.after)));
    if (code.every.node != none)
        ready = both(std::move(ready), isDue(lowering, transition));
    if (code.cooldown != none)
        ready = both(std::move(ready), hasElapsed(lowering, code.firedSlot, expressions.milliseconds(code.cooldown)));
    return both(std::move(ready), either(holds(lowering, transition), mayEnterTarget(lowering, transition)));
}

Block fire(Lowering& lowering, int transition) {
    const TransitionCode& code = lowering.transition(transition);
    if (lowering.extras.changeState && isPlainChange(lowering, code))
        return evaluate(lowering.callOf(lowering.define(Role::ChangeState, none, {}), {stateNumber(code.target)}));
    return settled(lowering, take(lowering, transition));
}

int choiceEnteredBy(const Lowering& lowering, const Block& block) {
    int found = none;
    if (!lowering.hasChoices)
        return found;
    forEachStatement(block, [&](const Statement& statement) {
        const Expr& value = statement.value;
        int entered = none;
        if (isCall(statement))
            entered = lowering.choicesEntered[value.index];
        else if (statement.does == Does::Assign && value.form == Form::Constant && value.type == stateType &&
                 lowering.state(value.constant.index()).kind == StateKind::Choice)
            entered = value.constant.index();
        if (entered != none)
            found = found == none || found == entered ? entered : severalChoices;
    });
    return found;
}

Block settled(Lowering& lowering, Block entering) {
    const int choice = choiceEnteredBy(lowering, entering);
    if (choice == none)
        return entering;
    if (choice != severalChoices && choiceEnteredBy(lowering, branch(lowering, choice)) == none)
        return std::move(entering) + when(isActive(lowering, choice), branch(lowering, choice));
    return std::move(entering) + settleChoices(lowering);
}

/// A choice never stays active. The first in document order goes first.
Block settleChoices(Lowering& lowering) {
    return lowering.run(Role::Settle, none, [&] {
        ThinVector<Arm> arms;
        ThinVector<Expr> active;
        for (int state = 0; state < countOf(lowering.program.states); ++state)
            if (lowering.state(state).kind == StateKind::Choice)
                arms.push_back({active.push_back(isActive(lowering, state)), branch(lowering, state)});
        return arms.empty() ? Block() : loopWhile(anyOf(std::move(active)), firstOf(std::move(arms)));
    });
}

void defineForce(Lowering& lowering) {
    const Expr chosen = lowering.local("transition", moveType);
    for (int state = 0; state < countOf(lowering.program.states); ++state)
        lowering.define(Role::Force, state, [&](Function& force) {
            const engine::Range list = lowering.state(state).transitions;
            ThinVector<Arm> arms;
            for (int index = list.first; index < list.end(); ++index)
                arms.push_back({constant(Value::ofIndex(index), moveType),
                                when(mayEnterTarget(lowering, index), fire(lowering, index))});
            force.parameters = {chosen};
            force.body = switchOn(chosen, std::move(arms));
            force.isRoot = force.beginsThink = true;
        });
}

void defineChangeState(Lowering& lowering) {
    lowering.define(Role::ChangeState, none, [&](Function& change) {
        change.parameters = {lowering.module.add(Variable{"next", stateType, {}, true})};
        ThinVector<Arm> arms;
        for (int state = 1; state < countOf(lowering.program.states); ++state) {
            const int parent = lowering.state(state).parent;
            if (lowering.program.isRegion(state) || isHistory(lowering.state(state).kind))
                continue;
            Block firing = leaveInside(lowering, parent);
            if (lowering.state(state).claim.value != none)
                firing += prepareClaim(lowering, state, wantedBy(lowering, state));
            firing += settled(lowering, begin(lowering, state));
            arms.push_back({stateNumber(state),
                            when(both(isActive(lowering, parent), isAvailable(lowering, state)), std::move(firing))});
        }
        change.body = arms.empty() ? give() : switchOn(change.parameters[0], std::move(arms));
        change.comment = "Leaves the state that is active beside this one, and enters this one. Does nothing for a "
                         "region, while the state's parent is inactive, or if its claim is not available.";
        change.isRoot = change.isPinned = true;
    });
}

} // namespace sandtable::ir
