// When a claim is available, and how it is taken and given back.

#include "compiler/rules/lowering.h"

namespace sandtable::ir {
namespace {

using engine::ClaimCode;

bool claimsType(const Lowering& lowering, int state, Type type) {
    const ClaimCode& claim = lowering.state(state).claim;
    return claim.value != none && lowering.slot(claim.valueSlot).type == type;
}

/// Only active states hold claims, so the search follows those, in document order.
Block giveHolderIn(Lowering& lowering, int state, const Expr& value) {
    const StateCode& code = lowering.state(state);
    Block block;
    if (claimsType(lowering, state, value.type))
        block = when(both(lowering.slot(code.claim.heldSlot), equal(lowering.slot(code.claim.valueSlot), value)),
                     give(number(state)));
    ThinVector<Arm> children;
    lowering.program.forEachChild(state, [&](int child) {
        Block inside = giveHolderIn(lowering, child, value);
        if (code.childSlot == none)
            block += std::move(inside);
        else if (!inside.empty())
            children.push_back({stateNumber(child), std::move(inside)});
    });
    return children.empty() ? block : std::move(block) + switchOn(lowering.child(state), std::move(children));
}

/// Whether the first of the agent's states that holds the value is this one, which may be noState.
/// The function gives a plain number, since the checker follows states only where they are stored.
Expr isHolder(Lowering& lowering, int state, const Expr& value) {
    const auto make = [&](Function& made) {
        made.name += ' ' + expr::baseTypeName(value.type.base);
        made.parameters = {lowering.local("claim", value.type)};
        made.body = giveHolderIn(lowering, 0, made.parameters[0]) + give(number(engine::noState));
    };
    return equal(lowering.resultOf(Role::Holder, static_cast<int>(value.type.base), Base::Number, make, {value}),
                 number(state));
}

/// An agent counts once for a value, so the host is told only while `holder` is the first state that holds it.
Block tellHost(Lowering& lowering, Service service, int state, int holder) {
    const Expr value = lowering.slot(lowering.state(state).claim.valueSlot);
    const bool isAlone = std::ranges::none_of(
        lowering.program.claims, [&](int other) { return other != state && claimsType(lowering, other, value.type); });
    return when(isAlone ? truth(true) : isHolder(lowering, holder, value),
                evaluate(ofState(lowering, state).ask(service, state, Base::Nothing, {value})));
}

Expr limitOf(const Expressions& expressions, const ClaimCode& claim) {
    return claim.limit == none ? number(1) : expressions.value(claim.limit);
}

/// Whether it is made of constants and parameters, so that only an edit can change it.
bool isFixed(const Program& program, const engine::Instruction& node) {
    using enum engine::Op;
    const bool isArithmetic =
        node.op == Operation || node.op == Curve ||
        (node.op == Language && node.operands.count > 0 && node.word != Word::Random && node.word != Word::Chance);
    return (node.op == Constant || node.op == Parameter || isArithmetic) &&
           std::ranges::all_of(program.codeIn(node.operands),
                               [&](const engine::Instruction& operand) { return isFixed(program, operand); });
}

/// Works out what the state wants, and gives whether it can have that.
std::pair<Block, Expr> consider(Lowering& lowering, int state, int transition) {
    const ClaimCode& claim = lowering.state(state).claim;
    const Expressions expressions{lowering, {Part::State, lowering.state(state).id}, transition == none ? state : none};
    const Wanted wanted = wantedBy(lowering, state, transition);
    Block block;
    if (wanted.value.form == Form::Variable)
        block += assign(wanted.value, expressions.value(claim.value));
    if (wanted.limit.form == Form::Variable)
        block += assign(wanted.limit, limitOf(expressions, claim));
    const Expr exists = wanted.value.type == Base::Text ? truth(true) : negated(isMissing(wanted.value));
    const Expr hasRoom = below(expressions.ask(Service::Holders, state, Base::Number, {wanted.value}), wanted.limit);
    const Expr available = both(exists, either(negated(isHolder(lowering, engine::noState, wanted.value)), hasRoom));
    return {std::move(block), lowering.marked(Mark::Considered, state, available, {wanted.value, wanted.limit})};
}

Expr areAvailable(Lowering& lowering, const std::vector<int>& states, int transition) {
    if (states.empty())
        return truth(true);
    return lowering.resultOf(transition == none ? Role::MayPick : Role::MayFire,
                             transition == none ? states[0] : transition, Base::Bool, [&](Function& made) {
                                 for (const int state : states) {
                                     const auto [block, available] = consider(lowering, state, transition);
                                     made.body += block + (state == states.back()
                                                               ? give(available)
                                                               : when(negated(available), give(truth(false))));
                                 }
                             });
}

} // namespace

Wanted wantedBy(Lowering& lowering, int state, int transition) {
    const ClaimCode& claim = lowering.state(state).claim;
    const QString way = transition == none ? QString() : " from " + nameOfTransition(lowering.program, transition);
    const auto kept = [&](const QString& name, int node) {
        const engine::Instruction& code = lowering.program.code[node];
        return code.op == engine::Op::Constant ? constant(code.constant, code.type)
                                               : lowering.variable(name + way, code.type, state);
    };
    return {kept("wanted claim", claim.value), claim.limit == none ? number(1) : kept("wanted limit", claim.limit)};
}

Expr isAvailable(Lowering& lowering, int state) {
    return lowering.state(state).claim.value == none ? truth(true) : areAvailable(lowering, {state}, none);
}

Expr mayEnterTarget(Lowering& lowering, int transition) {
    return areAvailable(lowering, lowering.program.claimsEnteredBy(lowering.transition(transition)), transition);
}

Block prepareClaim(Lowering& lowering, int state, const Wanted& wanted) {
    const ClaimCode& claim = lowering.state(state).claim;
    return assign(lowering.slot(claim.valueSlot), wanted.value) + assign(lowering.slot(claim.limitSlot), wanted.limit);
}

Block takeClaim(Lowering& lowering, int state) {
    const ClaimCode& claim = lowering.state(state).claim;
    if (claim.value == none)
        return {};
    return tellHost(lowering, Service::Claim, state, engine::noState) +
           assign(lowering.slot(claim.heldSlot), truth(true));
}

Block releaseClaim(Lowering& lowering, int state) {
    const ClaimCode& claim = lowering.state(state).claim;
    if (claim.value == none)
        return {};
    const Expr held = lowering.slot(claim.heldSlot);
    return when(held, assign(held, truth(false)) + tellHost(lowering, Service::Release, state, engine::noState));
}

/// A limit that changes during a run counts only on entry, so that loading a saved game puts no agent out.
Block takeClaimsAgain(Lowering& lowering) {
    Block block;
    for (const int state : lowering.program.claims) {
        const ClaimCode& claim = lowering.state(state).claim;
        const Expr held = lowering.slot(claim.heldSlot);
        const bool isComparable = claim.limit == none || isFixed(lowering.program, lowering.program.code[claim.limit]);
        const Expr isLowered = isComparable
                                   ? below(limitOf(ofState(lowering, state), claim), lowering.slot(claim.limitSlot))
                                   : truth(false);
        block += assign(held, both(both(held, isActive(lowering, state)), negated(isLowered))) +
                 when(held, tellHost(lowering, Service::Claim, state, state));
    }
    return block;
}

void defineRetire(Lowering& lowering) {
    lowering.define(Role::Retire, none, [&](Function& retire) {
        for (const int state : lowering.program.claims)
            retire.body += releaseClaim(lowering, state);
        retire.isRoot = true;
    });
}

} // namespace sandtable::ir
