#include "analysis/thinker.h"

#include "base/lists.h"

#include <ranges>

namespace sandtable::proof {

using engine::Op;
using engine::StateCode;
using engine::TransitionCode;

namespace {

void assignIf(const Term& when, Term& cell, const Term& value) {
    cell = select(when, value, cell);
}

} // namespace

struct Thinker::EntrySteps {
    Thinker& thinker;
    Term when;

    void enter(int state) { thinker.enter(state, when); }
    void begin(int state) { thinker.begin(state, when); }
    void restore(int history) { thinker.restore(history, when); }
};

Thinker::Thinker(Subject& subject, Moment& moment, Readings& readings)
    : m_program(subject.program), m_solver(subject.solver), m_numbers(subject.numbers), m_moment(moment),
      m_readings(readings), m_formula(subject, moment, readings), m_yes(m_solver.truth(true)),
      m_no(m_solver.truth(false)), m_entered(m_program.states.size(), m_no), m_arriving(moment.eventValues),
      m_landing(moment.variables) {}

void Thinker::start() {
    begin(0, m_yes);
    settleChoices();
    land();
}

void Thinker::decide() {
    sense();
    m_assumed = m_formula.assumed();
    decide(0, !isFinished());
}

void Thinker::think() {
    decide();
    for (const Move& move : m_chosen)
        fire(move);
    const Term running = !isFinished();
    for (int state = 1; state < countOf(m_program.states); ++state)
        if (const StateCode& code = m_program.states[state]; code.act.count > 0)
            run(code.act, running && m_moment.active[state] && (code.isRule ? m_yes : !m_entered[state]));
    land();
}

Term Thinker::hasElapsed(const Term& since, int duration) {
    return m_numbers.isDue(m_numbers.millisecondsOf(m_formula.number(duration)), m_moment.now - since);
}

Term Thinker::isDone(int state) {
    const bool isParallel = m_program.states[state].kind == StateKind::Parallel;
    Term done = m_solver.truth(isParallel && !m_program.isLeaf(state));
    m_program.forEachChild(state, [&](int child) {
        if (isParallel)
            done = done && isDone(child);
        else if (m_program.states[child].kind == StateKind::Final)
            done = done || m_moment.active[child];
    });
    return done;
}

Term Thinker::isFinished() {
    return isDone(0);
}

void Thinker::sense() {
    for (int event = 0; event < countOf(m_program.events); ++event) {
        const Term arrives = m_readings.arrives(event);
        m_visible.push_back(std::exchange(m_moment.pending[event], m_no) || arrives);
        const engine::Range values = m_program.events[event].values;
        for (int value = values.first; value < values.end() && !arrives.isFalse(); ++value)
            assignIf(arrives && !isFinished(), m_moment.eventValues[value], m_readings.eventValue(value));
    }
    m_arriving = m_moment.eventValues;
    const Term unset = m_solver.number(Moment::longAgo);
    for (auto& [index, since] : m_moment.heldSince) {
        const TransitionCode& transition = m_program.transitions[index];
        if (!m_moment.active[transition.source].isFalse())
            since = select(m_formula.holds(transition.when), select(same(since, unset), m_moment.now, since), unset);
    }
}

void Thinker::decide(int state, Term walking) {
    const StateCode& code = m_program.states[state];
    Term listing = walking;
    for (int index = code.transitions.first; index < code.transitions.end(); ++index) {
        const TransitionCode& transition = m_program.transitions[index];
        const Term enabled = isEnabled(index);
        const Term taken = listing && enabled;
        const Term chosen = transition.holdsWhile == none ? taken : taken && !m_moment.active[transition.holdsWhile];
        m_verdicts[index] = {enabled, taken, chosen};
        m_chosen.push_back({.transition = index, .when = chosen});
        if (transition.target != none) {
            listing = listing && !enabled;
            walking = walking && !chosen;
        }
    }
    if (code.kind == StateKind::Priority) {
        decideRules(state, walking);
        return;
    }
    m_program.forEachChild(state, [&](int child) {
        if (!m_moment.active[child].isFalse())
            decide(child, walking && m_moment.active[child]);
    });
}

Term Thinker::isEnabled(int transition) {
    const TransitionCode& code = m_program.transitions[transition];
    Term enabled = (code.event == none ? m_yes : m_visible[code.event]) && m_formula.holds(code.when);
    if (code.heldFor != none)
        enabled = enabled && hasElapsed(m_moment.heldSince[transition], code.heldFor);
    if (code.after != none)
        enabled = enabled && m_numbers.isDue(m_moment.dueAt[transition], m_moment.now);
    if (code.cooldown != none)
        enabled = enabled && hasElapsed(m_moment.firedAt[transition], code.cooldown);
    return enabled;
}

void Thinker::decideRules(int priority, const Term& walking) {
    std::map<int, Term> current;
    m_program.forEachChild(priority, [&](int rule) {
        const StateCode& code = m_program.states[rule];
        const Term lasts = !code.repeat ? m_yes : code.busy == none ? m_no : m_formula.holds(code.busy);
        current[rule] = m_moment.active[rule] && !isDone(rule) && lasts;
    });
    std::map<int, Term> switches;
    std::map<int, Term> stays;
    for (const Contestant& one : pick(priority, current)) {
        Term& switched = switches.try_emplace(one.rule, m_no).first->second;
        switched = switched || (one.wins && !one.isCurrent);
        Term& stayed = stays.try_emplace(one.rule, m_no).first->second;
        stayed = stayed || (one.wins && one.isCurrent);
    }
    for (const auto& [rule, when] : switches) {
        m_chosen.push_back({.rule = rule, .when = walking && when});
        if (!m_moment.active[rule].isFalse())
            decide(rule, walking && stays[rule]);
    }
}

std::vector<Thinker::Move> Thinker::pickOnEntry(int priority) {
    std::vector<Move> moves;
    for (const Contestant& one : pick(priority, {}))
        moves.push_back({.rule = one.rule, .when = one.wins});
    return moves;
}

Thinker::Contestant Thinker::contestant(int rule, const Term& isCurrent, const Term& busy) {
    const StateCode& code = m_program.states[rule];
    const Term applies = (code.each == none ? m_yes : m_readings.offersMember()) && m_formula.holds(code.when);
    const Term rested = code.cooldown == none ? m_yes : hasElapsed(m_moment.enteredAt[rule], code.cooldown);
    const Term score = m_formula.number(code.score);
    const int margin = isCurrent.isFalse() ? none : m_program.states[code.parent].margin;
    return {rule, isCurrent, select(isCurrent, busy || applies, (code.urgent ? m_yes : !busy) && applies && rested),
            select(isCurrent, m_numbers.calculate(expr::Operator::Add, score, m_formula.number(margin)), score)};
}

Thinker::Contestant Thinker::otherMember(int rule, const Term& busy) {
    Contestant other{};
    m_formula.withOtherMember(rule, [&] { other = contestant(rule, m_no, busy); });
    return other;
}

std::vector<Thinker::Contestant> Thinker::contestants(int priority, const std::map<int, Term>& current) {
    Term busy = m_no;
    for (const auto& [rule, isCurrent] : current)
        if (m_program.states[rule].busy != none)
            busy = busy || (isCurrent && m_formula.holds(m_program.states[rule].busy));

    std::vector<Contestant> all;
    m_program.forEachChild(priority, [&](int rule) {
        const Term isCurrent = current.empty() ? m_no : current.at(rule);
        if (m_program.states[rule].each == none) {
            all.push_back(contestant(rule, isCurrent, busy));
            return;
        }
        // Of all the other members, only the best can matter. It wins a tie if the group lists it first.
        Contestant other = otherMember(rule, busy);
        if (!isCurrent.isFalse()) {
            all.push_back(other);
            all.back().competes = other.competes && !busy && m_solver.anyTruth();
            all.push_back(contestant(rule, isCurrent, busy));
            all.back().competes = all.back().competes && isCurrent;
        }
        all.push_back(other);
    });
    return all;
}

std::vector<Thinker::Contestant> Thinker::pick(int priority, const std::map<int, Term>& current) {
    std::vector<Contestant> all = contestants(priority, current);
    // The last to take the lead wins.
    Term contested = m_no;
    Term best = all.front().score;
    for (Contestant& one : all) {
        one.wins = contested.isFalse() ? one.competes : one.competes && (!contested || m_numbers.less(best, one.score));
        best = select(one.wins, one.score, best);
        contested = contested || one.competes;
    }
    Term overtaken = m_no;
    for (auto& one : std::views::reverse(all)) {
        const Term led = one.wins;
        one.wins = led && !overtaken;
        overtaken = overtaken || led;
    }
    return all;
}

void Thinker::fire(Move move) {
    const int source =
        move.rule == none ? m_program.transitions[move.transition].source : m_program.states[move.rule].parent;
    // Only a move in another region can have left the source since deciding.
    for (int outer = m_program.states[source].parent; outer != none; outer = m_program.states[outer].parent) {
        if (m_program.states[outer].kind == StateKind::Parallel) {
            move.when = move.when && m_moment.active[source] && !m_entered[source];
            break;
        }
    }
    if (move.when.isFalse())
        return;
    if (move.rule == none) {
        take(move.transition, move.when);
    } else {
        m_fired.push_back(move);
        leaveInside(source, move.when, source);
        begin(move.rule, move.when);
    }
    settleChoices();
}

void Thinker::take(int transition, const Term& when) {
    const TransitionCode& code = m_program.transitions[transition];
    m_fired.push_back({.transition = transition, .when = when});
    if (code.cooldown != none)
        assignIf(when, m_moment.firedAt[transition], m_moment.now);
    if (code.target != none)
        leaveInside(code.domain, when, code.source);
    run(code.actions, when);
    if (EntrySteps steps{*this, when}; code.target != none)
        engine::walkEntry(m_program, code.domain, code.target, steps);
}

void Thinker::settleChoices() {
    while (!m_choices.empty()) {
        const int choice = m_choices.extract(m_choices.begin()).value();
        const engine::Range ways = m_program.states[choice].transitions;
        std::vector<Term> taken;
        Term open = m_moment.active[choice];
        for (int way = ways.first; way < ways.end(); ++way) {
            const Term holds = m_formula.holds(m_program.transitions[way].when);
            taken.push_back(open && holds);
            open = open && !holds;
        }
        for (int way = 0; way < ways.count; ++way)
            if (!taken[way].isFalse())
                take(ways.first + way, taken[way]);
        m_moment.active[choice] = m_no;
    }
}

void Thinker::leaveInside(int state, const Term& when, int known) {
    if (m_program.isInside(known, state) && m_program.states[state].kind != StateKind::Parallel) {
        leave(m_program.childToward(state, known), when, known);
        return;
    }
    std::vector<int> children;
    m_program.forEachChild(state, [&](int child) { children.push_back(child); });
    for (const int child : std::views::reverse(children))
        if (!m_moment.active[child].isFalse())
            leave(child, when && m_moment.active[child], known);
}

void Thinker::leave(int state, const Term& when, int known) {
    if (m_program.states[state].hasHistory)
        remember(state, when);
    leaveInside(state, when, known);
    run(m_program.states[state].exit, when);
    assignIf(when, m_moment.active[state], m_no);
}

void Thinker::remember(int state, const Term& when) {
    const int end = m_program.states[state].end;
    Term settled = m_yes;
    for (int inner = state; inner < end; ++inner)
        if (m_program.states[inner].kind == StateKind::Choice)
            settled = settled && !m_moment.active[inner];
    for (int child = state + 1; child < end; child = m_program.states[child].end)
        for (int inner = state; inner < end && isHistory(m_program.states[child].kind); ++inner)
            assignIf(when, m_moment.remembered[{child, inner}], settled && m_moment.active[inner]);
}

void Thinker::enter(int state, const Term& when) {
    const StateCode& code = m_program.states[state];
    assignIf(when, m_moment.active[state], m_yes);
    assignIf(when, m_entered[state], m_yes);
    m_formula.forgetMember(state);
    if (m_moment.enteredAt.contains(state))
        assignIf(when, m_moment.enteredAt[state], m_moment.now);
    run(code.enter, when);
    for (int index = code.transitions.first; index < code.transitions.end(); ++index) {
        const TransitionCode& transition = m_program.transitions[index];
        if (transition.heldFor != none)
            assignIf(when, m_moment.heldSince[index], m_solver.number(Moment::longAgo));
        if (transition.after != none)
            assignIf(when, m_moment.dueAt[index],
                     m_moment.now + m_numbers.millisecondsOf(m_formula.number(transition.after)));
    }
    if (code.kind == StateKind::Choice)
        m_choices.insert(state);
    else if (code.kind == StateKind::Final)
        reportDone(state, when);
}

void Thinker::begin(int state, const Term& when) {
    if (when.isFalse())
        return;
    enter(state, when);
    fill(state, when);
}

void Thinker::fill(int state, const Term& when) {
    const StateCode& code = m_program.states[state];
    if (code.kind == StateKind::Parallel) {
        m_program.forEachChild(state, [&](int region) { begin(region, when); });
    } else if (code.kind == StateKind::Priority) {
        for (const Move& move : pickOnEntry(state))
            begin(move.rule, when && move.when);
    } else if (code.initial != none) {
        begin(code.initial, when);
    }
}

void Thinker::restore(int history, const Term& when) {
    const StateCode& code = m_program.states[history];
    const Term remembers = m_moment.remembered[{history, code.parent}];
    resume(code.parent, history, when && remembers);
    EntrySteps afresh{*this, when && !remembers};
    if (afresh.when.isFalse())
        return;
    if (code.initial != none)
        engine::walkEntry(m_program, code.parent, code.initial, afresh);
    else
        fill(code.parent, afresh.when);
}

void Thinker::resume(int state, int history, const Term& when) {
    const StateCode& memory = m_program.states[history];
    const bool remembersInside = state == memory.parent || memory.kind == StateKind::DeepHistory;
    if (!remembersInside || m_program.states[state].kind == StateKind::Priority) {
        fill(state, when);
        return;
    }
    m_program.forEachChild(state, [&](int child) {
        const Term wasActive = when && m_moment.remembered[{history, child}];
        if (wasActive.isFalse() || m_program.states[child].kind == StateKind::Choice)
            return;
        enter(child, wasActive);
        resume(child, history, wasActive);
    });
}

void Thinker::reportDone(int final, const Term& when) {
    Term isOver = when;
    for (int done = m_program.states[final].parent; done != 0;) {
        if (const int event = m_program.states[done].doneEvent; event != none)
            assignIf(isOver, m_moment.pending[event], m_yes);
        done = m_program.states[done].parent;
        if (m_program.states[done].kind != StateKind::Parallel)
            return;
        isOver = isOver && isDone(done);
    }
}

void Thinker::run(engine::Range statements, const Term& when) {
    if (when.isFalse())
        return;
    for (const Instruction& statement : m_program.codeIn(statements)) {
        const int first = statement.operands.first;
        if (statement.op == Op::Assign) {
            assignIf(when, m_moment.variables[statement.index], m_formula.value(first));
        } else if (statement.op == Op::AssignShared) {
            assignIf(when, m_landing[statement.index], m_formula.value(first));
        } else if (statement.op == Op::Language) {
            assignIf(when, m_moment.pending[statement.index], m_yes);
            const engine::Range values = m_program.events[statement.index].values;
            for (int value = 0; value < std::min(values.count, statement.operands.count); ++value)
                assignIf(when, m_arriving[values.first + value], m_formula.value(first + value));
        }
    }
}

void Thinker::land() {
    m_moment.eventValues = m_arriving;
    for (int variable = 0; variable < countOf(m_landing); ++variable)
        if (m_program.variables[variable].scope != Scope::Agent)
            m_moment.variables[variable] = m_landing[variable];
}

} // namespace sandtable::proof
