// A `cooldown` that counts for each member apart. A rule remembers the members that it was most recently entered for.

#include "compiler/rules/lowering.h"

namespace sandtable::ir {
namespace {

struct Rests {
    Rests(Lowering& lowering, int rule)
        : count(lowering.slot(lowering.state(rule).restingSlot)), members(lowering.slot(count.index + 1)),
          times(lowering.slot(members.index + limits::restingMembers)),
          at(lowering.module.add(Variable{"place", Base::Number, lowering.program.nameOf(rule)})) {}

    /// Leaves `at` at the member, or else at `count`.
    Block find(const Expr& member, const Block& atOthers = {}) const {
        return assign(at, number(0)) +
               loopWhile(both(below(at, count), differs(element(members, at), member)), atOthers + increase(at));
    }

    Expr count;
    Expr members;
    Expr times;
    Expr at;
};

} // namespace

Expr isRested(Lowering& lowering, int rule, Expr member, Expr cooldown) {
    const auto make = [&](Function& made) {
        const Rests rests(lowering, rule);
        made.parameters = {lowering.local("member", lowering.state(rule).memberType),
                           lowering.local("cooldown", Base::Number)};
        made.body =
            rests.find(made.parameters[0]) +
            give(either(equal(rests.at, rests.count),
                        primitive(Primitive::HasElapsed, {element(rests.times, rests.at), made.parameters[1]})));
    };
    return lowering.resultOf(Role::IsRested, rule, Base::Bool, make, {std::move(member), std::move(cooldown)});
}

Block beginRest(Lowering& lowering, int rule) {
    if (lowering.state(rule).restingSlot == none)
        return {};
    return lowering.run(Role::Rest, rule, [&] {
        const Rests rests(lowering, rule);
        const Expr member = lowering.slot(lowering.state(rule).memberSlot);
        const Expr oldest = lowering.variable("oldest", Base::Number, rule);
        const Block noteOldest =
            when(below(element(rests.times, rests.at), element(rests.times, oldest)), assign(oldest, rests.at));
        return assign(oldest, number(0)) + rests.find(member, noteOldest) +
               when(equal(rests.at, rests.count), when(below(rests.count, number(limits::restingMembers)),
                                                       increase(rests.count), assign(rests.at, oldest))) +
               setElement(rests.members, rests.at, member) +
               setElement(rests.times, rests.at, primitive(Primitive::Now));
    });
}

} // namespace sandtable::ir
