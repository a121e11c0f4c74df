#include "codegen/lower_states.h"

#include "base/lists.h"
#include "base/text.h"

namespace sandtable::codegen {

using engine::none;
using engine::TransitionCode;

States::States(Builder& builder, Values& values) : m_build(builder), m_values(values), m_program(builder.program()) {
    for (int state = 0; state < countOf(m_program.states); ++state) {
        m_hasRegions |= code(state).kind == StateKind::Parallel;
        if (code(state).kind == StateKind::Choice)
            m_choices.push_back(state);
    }
    m_defers = m_hasRegions;
    QSet<QString> taken;
    for (const TransitionCode& transition : m_program.transitions) {
        m_defers |= transition.target == none;
        const QString name = m_build.stateName(transition.source) +
                             (transition.target == none ? " reaction" : " to " + m_build.stateName(transition.target));
        m_transitionNames[transition.id] =
            unusedName(name, [&](const QString& tried) { return taken.contains(tried); });
        taken.insert(m_transitionNames[transition.id]);
    }
}

void States::lower() {
    // From the inside out, so that a state knows which functions its children have.
    for (int state = countOf(m_program.states) - 1; state >= 0; --state) {
        if (isHistory(code(state).kind))
            continue;
        lowerEnter(state);
        if (code(state).kind == StateKind::Priority)
            lowerPick(state);
        define(state, "fill", fill(state));
        lowerSample(state);
        if (code(state).kind == StateKind::Choice)
            lowerChoice(state);
        else
            lowerDecide(state);
        lowerAct(state);
        lowerExit(state);
    }
}

void States::at(int state) {
    m_build.at({Part::State, code(state).id}, state);
    m_values.setRepeats(true);
}

void States::at(const TransitionCode& transition) {
    m_build.at({Part::Transition, transition.id}, transition.source);
    m_values.setRepeats(code(transition.source).kind == StateKind::Choice);
}

void States::define(int state, const QString& verb, const Block& body, const QString& comment) {
    m_build.define({m_build.ofState(state, verb), body, comment});
}

/// Calls that function of the active children.
Block States::inside(int state, const QString& verb) {
    Block calls;
    m_program.forEachChild(state, [&](int child) { calls += m_build.run(child, verb); });
    if (calls.empty() || code(state).kind == StateKind::Parallel)
        return calls;
    return m_build.dispatch(verb, m_build.child(m_build.state(state)));
}

Expr States::isDone(int state) {
    const bool isParallel = code(state).kind == StateKind::Parallel;
    Expr done = truth(isParallel && !m_program.isLeaf(state));
    m_program.forEachChild(state, [&](int child) {
        if (isParallel)
            done = both(done, isDone(child));
        else if (code(child).kind == StateKind::Final)
            done = either(done, m_build.active(m_build.state(child)));
    });
    return done;
}

Expr States::hasElapsed(const Expr& since, const Expr& milliseconds) {
    return operation(Operator::GreaterEqual, {operation(Operator::Subtract, {m_build.now(), since}), milliseconds});
}

Expr States::timer(const TransitionCode& transition, const QString& what, const Expr& initial) {
    return m_build.field({what, m_transitionNames[transition.id], initial, {}, true});
}

void States::lowerEnter(int state) {
    at(state);
    Block body = m_values.statements(code(state).enter);
    for (const TransitionCode& transition : m_program.transitionsOf(state)) {
        at(transition);
        if (transition.heldFor != none)
            body += assign(timer(transition, "heldSince", neverTime()), neverTime());
        if (transition.after != none && m_program.code[transition.after].op != engine::Op::Constant)
            body += assign(timer(transition, "delays", number(0)), m_values.milliseconds(transition.after));
    }
    if (code(state).kind == StateKind::Final)
        body += reportDone(code(state).parent);
    define(state, "enter", body);
}

Block States::reportDone(int done) {
    if (done == 0)
        return assign(m_build.finished(), truth(true));
    Block body;
    if (code(done).doneEvent != none)
        body = assign(m_build.pending(code(done).doneEvent), truth(true));
    const int parent = code(done).parent;
    if (code(parent).kind != StateKind::Parallel)
        return body;
    const Block outer = reportDone(parent);
    return outer.empty() ? body : body + when(isDone(parent), outer);
}

Block States::begin(int state) {
    return runtime(m_program.isLeaf(state) ? "enter" : "begin", {m_build.state(state)});
}

Block States::fill(int state) {
    if (code(state).kind == StateKind::Priority)
        return evaluate(call(m_build.ofState(state, "pick"), {m_build.noState(), truth(false)})) + beginWinner(state);
    Block body;
    if (code(state).kind == StateKind::Parallel)
        m_program.forEachChild(state, [&](int region) { body += begin(region); });
    else if (code(state).initial != none)
        body = begin(code(state).initial);
    return body;
}

void States::lowerExit(int state) {
    if (state == 0)
        return;
    Block body;
    for (int child = state + 1; child < code(state).end; child = code(child).end)
        if (isHistory(code(child).kind))
            body += remember(child);
    Block leaving;
    if (code(state).kind == StateKind::Parallel)
        m_program.forEachChild(state, [&](int region) { leaving += runtime("leave", {m_build.state(region)}); });
    else if (!m_program.isLeaf(state))
        leaving = runtime("leave", {m_build.child(m_build.state(state))});
    std::ranges::reverse(leaving);
    at(state);
    define(state, "exit", body + leaving + m_values.statements(code(state).exit));
}

void States::lowerAct(int state) {
    at(state);
    define(state, "act", m_values.statements(code(state).act));
    if (code(state).kind == StateKind::Priority) {
        define(state, "actInside", inside(state, "act") + inside(state, "actInside"),
               "A rule acts even in the think that enters it.");
        return;
    }
    Block body;
    m_program.forEachChild(state, [&](int child) {
        if (m_build.has(m_build.ofState(child, "act")) || m_build.has(m_build.ofState(child, "actInside")))
            body += runtime("act", {m_build.state(child)});
    });
    if (!body.empty() && code(state).kind != StateKind::Parallel)
        body = runtime("act", {m_build.child(m_build.state(state))});
    define(state, "actInside", body);
}

void States::lowerSample(int state) {
    Block body;
    for (const TransitionCode& transition : m_program.transitionsOf(state)) {
        if (transition.heldFor == none)
            continue;
        at(transition);
        const Expr since = timer(transition, "heldSince", neverTime());
        body += when(negated(m_values.value(transition.when)), assign(since, neverTime()),
                     when(equal(since, neverTime()), assign(since, m_build.now())));
    }
    define(state, "sample", body + inside(state, "sample"));
}

void States::lowerDecide(int state) {
    Block inner = code(state).kind == StateKind::Priority ? reconsider(state) : inside(state, "decide");
    if (inner.size() > 1 && code(state).transitions.count > 0) {
        define(state, "decideInside", inner);
        inner = m_build.run(state, "decideInside");
    }
    Block body;
    for (const TransitionCode& transition : m_program.transitionsOf(state)) {
        at(transition);
        const Expr enabled = isEnabled(transition);
        const bool isReaction = transition.target == none;
        Block chosen = choose(state, isReaction ? "react" : "to " + m_build.stateName(transition.target),
                              triggerText(m_program.machine.transitions[transition.id]), take(transition));
        if (transition.holdsWhile != none)
            chosen = when(m_build.active(m_build.state(transition.holdsWhile)), inner, chosen);
        if (!isReaction && isLiteral(enabled, true)) {
            inner = chosen;
            break;
        }
        const bool isLast = inner.empty() && &transition == &m_program.transitionsOf(state).back();
        body += when(enabled, isReaction || isLast ? chosen : chosen + give());
    }
    define(state, "decide", body + inner);
}

void States::lowerChoice(int state) {
    Block body;
    for (const TransitionCode& transition : m_program.transitionsOf(state)) {
        at(transition);
        const Expr holds = m_values.condition(transition.when);
        if (isLiteral(holds, true)) {
            body += take(transition);
            break;
        }
        body += when(holds, take(transition) + give());
    }
    define(state, "branch", body);
}

Expr States::isEnabled(const TransitionCode& transition) {
    Expr enabled = transition.event == none ? truth(true) : m_build.visible(transition.event);
    if (transition.heldFor == none) {
        enabled = both(enabled, m_values.condition(transition.when));
    } else {
        const Expr since = timer(transition, "heldSince", neverTime());
        enabled = both(both(enabled, negated(equal(since, neverTime()))),
                       hasElapsed(since, m_values.milliseconds(transition.heldFor)));
    }
    if (transition.after != none) {
        const bool isConstant = m_program.code[transition.after].op == engine::Op::Constant;
        enabled = both(enabled, hasElapsed(m_build.enteredAt(m_build.state(transition.source)),
                                           isConstant ? m_values.milliseconds(transition.after)
                                                      : timer(transition, "delays", number(0))));
    }
    if (transition.cooldown != none)
        enabled = both(
            enabled, hasElapsed(timer(transition, "firedAt", neverTime()), m_values.milliseconds(transition.cooldown)));
    return enabled;
}

Block States::take(const TransitionCode& transition) {
    Block body;
    if (transition.cooldown != none)
        body = assign(timer(transition, "firedAt", neverTime()), m_build.now());
    if (transition.target == none)
        return body + m_values.statements(transition.actions);
    body += runtime("leave", {transition.domain == transition.source
                                  ? m_build.child(m_build.state(transition.domain))
                                  : m_build.state(m_program.childToward(transition.domain, transition.source))});
    body += m_values.statements(transition.actions);
    Entry entry{*this};
    engine::walkEntry(m_program, transition.domain, transition.target, entry);
    return body + entry.block;
}

/// Fires at once if nothing else can be chosen in the same think; otherwise after the walk.
Block States::choose(int source, const QString& name, const QString& comment, const Block& firing) {
    if (firing.empty())
        return {};
    if (!m_defers)
        return firing + settle();
    Block body = firing + settle();
    if (m_hasRegions && source != 0)
        body = when(call({Family::Runtime, "hasStayed"}, {m_build.state(source)}, Base::Bool), body);
    const FunctionName function = m_build.freshName(source, name);
    m_build.define({function, body, comment});
    return evaluate(primitive(Primitive::Defer, Base::Nothing, {{.form = Form::Reference, .function = function}}));
}

} // namespace sandtable::codegen
