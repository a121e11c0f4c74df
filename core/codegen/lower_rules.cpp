#include "codegen/lower_states.h"

namespace sandtable::codegen {

using engine::none;

Expr States::winner(int priority) {
    return m_build.scratch("winners", m_build.stateName(priority), m_build.module().stateType());
}

void States::lowerPick(int priority) {
    const std::vector<Expr> parameters{local("current", m_build.module().stateType()), local("busy", Base::Bool)};
    Block body = assign(winner(priority), m_build.noState());
    m_program.forEachChild(priority, [&](int rule) {
        lowerRule(rule);
        if (const FunctionName compete = m_build.ofState(rule, "compete"); m_build.has(compete))
            body += evaluate(call(compete, parameters));
    });
    m_build.define({m_build.ofState(priority, "pick"), body,
                    "The highest score wins, and a tie goes to the earlier rule.", parameters});
}

void States::lowerRule(int rule) {
    const engine::StateCode& own = code(rule);
    const Expr current = local("current", m_build.module().stateType());
    const Expr busy = local("busy", Base::Bool);
    const Expr score = local("score", Base::Number);
    const Expr best = m_build.scratch({}, "bestScore", Base::Number);
    const Expr isCurrent = equal(current, m_build.state(rule));
    bool anyBusy = false;
    m_program.forEachChild(own.parent, [&](int other) { anyBusy |= code(other).busy != none; });

    at(rule);
    Expr competes = both(anyBusy && !own.urgent ? negated(busy) : truth(true), m_values.condition(own.when));
    if (own.cooldown != none)
        competes = both(competes, either(isCurrent, hasElapsed(m_build.enteredAt(m_build.state(rule)),
                                                               m_values.milliseconds(own.cooldown))));
    if (own.busy != none)
        competes = either(both(isCurrent, busy), competes);

    Block offer = let(score, own.score == none ? number(0) : m_values.value(own.score));
    if (const int margin = code(own.parent).margin; margin != none)
        offer += when(isCurrent, assign(score, operation(Operator::Add, {score, m_values.value(margin)})));
    const Expr leader = winner(own.parent);
    offer += when(either(equal(leader, m_build.noState()), operation(Operator::Greater, {score, best})),
                  assign(leader, m_build.state(rule)) + assign(best, score));
    m_build.define({m_build.ofState(rule, "compete"), when(competes, offer), {}, {current, busy}});
}

Block States::beginWinner(int priority) {
    return runtime("begin", {winner(priority)});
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
    return body + when(equal(winner(priority), current), inside(priority, "decide"),
                       choose(priority, "switch rule", {}, runtime("leave", {active}) + beginWinner(priority)));
}

} // namespace sandtable::codegen
