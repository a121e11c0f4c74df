#include "codegen/lower_states.h"

#include "codegen/bounds.h"

namespace sandtable::codegen {

using engine::none;

Expr States::winner(int priority) {
    return m_build.scratch("winners", m_build.stateName(priority), m_build.module().stateType());
}

Expr States::winningMember(int priority) {
    return m_build.scratch("winningMembers", m_build.stateName(priority), Base::Unit);
}

void States::lowerPick(int priority) {
    const std::vector<Expr> parameters{local("current", m_build.module().stateType()), local("busy", Base::Bool)};
    Block body = assign(winner(priority), m_build.noState());
    m_program.forEachChild(priority, [&](int rule) {
        lowerRule(rule);
        body += code(rule).each == none ? m_build.run(rule, "compete", parameters) : competeForEach(rule, parameters);
    });
    m_build.define({m_build.ofState(priority, "pick"), body,
                    "The highest score wins, and a tie goes to the earlier rule.", parameters});
}

Block States::competeForEach(int rule, const std::vector<Expr>& parameters) {
    const Expr& busy = parameters[1];
    const Expr member = local("member", Base::Unit);
    const auto competeFor = [&](const Expr& unit) {
        return assign(m_build.candidate(), unit) + m_build.run(rule, "compete", parameters);
    };
    const Expr keepsMember =
        code(rule).busy == none ? truth(false) : both(busy, equal(parameters[0], m_build.state(rule)));
    const Expr isNew = either(negated(keepsMember), negated(equal(member, m_build.member(rule))));
    at(rule);
    const Block others = loop(Does::ForEachMember, m_values.value(code(rule).each), member,
                              when(code(rule).urgent ? isNew : truth(true), competeFor(member)));
    m_build.define({m_build.ofState(rule, "competeForEach"),
                    when(keepsMember, competeFor(m_build.member(rule))) +
                        when(code(rule).urgent ? truth(true) : negated(busy), others),
                    code(rule).busy == none ? "" : "While busy it keeps its member, even one that has left the group.",
                    parameters});
    return m_build.run(rule, "competeForEach", parameters);
}

void States::lowerRule(int rule) {
    const engine::StateCode& own = code(rule);
    const Expr current = local("current", m_build.module().stateType());
    const Expr busy = local("busy", Base::Bool);
    const Expr score = local("score", Base::Number);
    const Expr best = m_build.scratch({}, "bestScore", Base::Number);
    const Expr isCurrent = both(equal(current, m_build.state(rule)),
                                own.each == none ? truth(true) : equal(m_build.candidate(), m_build.member(rule)));
    bool anyBusy = false;
    m_program.forEachChild(own.parent, [&](int other) { anyBusy |= code(other).busy != none; });

    at(rule);
    m_values.setCompeting(rule);
    Expr competes = both(anyBusy && !own.urgent ? negated(busy) : truth(true), m_values.condition(own.when));
    if (own.cooldown != none)
        competes = both(competes, either(isCurrent, hasElapsed(m_build.enteredAt(m_build.state(rule)),
                                                               m_values.milliseconds(own.cooldown))));
    if (own.busy != none)
        competes = either(both(isCurrent, busy), competes);

    Block offer = let(score, own.score == none ? number(0) : m_values.value(own.score));
    if (const int margin = code(own.parent).margin; margin != none) {
        const bool mayCancel = own.score != none && mayHaveNoAnswer(m_program, Operator::Add, own.score, margin);
        const Expr raised = operation(Operator::Add, {score, m_values.value(margin)});
        offer += when(isCurrent, assign(score, orZeroIf(mayCancel, raised)));
    }
    const Expr leader = winner(own.parent);
    offer += when(either(equal(leader, m_build.noState()), operation(Operator::Greater, {score, best})),
                  assign(leader, m_build.state(rule)) + assign(best, score) +
                      (own.each == none ? Block() : assign(winningMember(own.parent), m_build.candidate())));
    m_values.setCompeting(none);
    m_build.define({m_build.ofState(rule, "compete"), when(competes, offer), {}, {current, busy}});
}

Block States::beginWinner(int priority) {
    Block body;
    m_program.forEachChild(priority, [&](int rule) {
        if (code(rule).each != none)
            body += when(equal(winner(priority), m_build.state(rule)),
                         assign(m_build.member(rule), winningMember(priority)));
    });
    return body + runtime("begin", {winner(priority)});
}

Block States::reconsider(int priority) {
    const Expr current = local("current", m_build.module().stateType());
    const Expr busy = local("busy", Base::Bool);
    const Expr active = m_build.child(m_build.state(priority));
    const Block spend = assign(current, m_build.noState());
    Block body = let(current, active) + let(busy, truth(false));
    m_program.forEachChild(priority, [&](int rule) {
        at(rule);
        Block check;
        if (code(rule).busy != none)
            check = assign(busy, m_values.value(code(rule).busy));
        if (code(rule).repeat)
            check += when(code(rule).busy == none ? truth(true) : negated(busy), spend);
        check = when(isDone(rule), spend, check);
        if (!check.empty())
            body += when(equal(current, m_build.state(rule)), check);
    });
    body += evaluate(call(m_build.ofState(priority, "pick"), {current, busy}));
    m_program.forEachChild(priority, [&](int rule) {
        if (code(rule).each != none)
            body += when(both(equal(current, m_build.state(rule)),
                              negated(equal(winningMember(priority), m_build.member(rule)))),
                         spend);
    });
    return body + when(equal(winner(priority), current), inside(priority, "decide"),
                       choose(priority, "switch rule", {}, runtime("leave", {active}) + beginWinner(priority)));
}

} // namespace sandtable::codegen
