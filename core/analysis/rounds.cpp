#include "analysis/rounds.h"

#include "analysis/steady_rules.h"
#include "base/lists.h"

namespace sandtable::proof {

Circling::Circling(Subject& subject)
    : m_subject(subject), m_program(subject.program), m_solver(subject.solver), m_steadyRules(steadyRules(m_program)) {
    for (int state = 0; state < countOf(m_program.states); ++state) {
        bool isAllPaced = m_program.states[state].kind == StateKind::Priority;
        m_program.forEachChild(state, [&](int rule) { isAllPaced = isAllPaced && isPaced({.rule = rule}); });
        if (isAllPaced)
            m_pacedPriorities << state;
    }
    const auto noteReads = [this](int node) {
        reads(m_program, node, [this](const Instruction& part) {
            if (part.op == engine::Op::Variable || part.op == engine::Op::Shared)
                m_deciding << part.index;
            return false;
        });
    };
    std::ranges::for_each(m_program.transitions, noteReads, &engine::TransitionCode::when);
    for (const engine::StateCode& code : m_program.states)
        std::ranges::for_each(std::array{code.when, code.score, code.busy, code.margin, code.outcome.until,
                                         code.outcome.failsIf, code.claim.value, code.claim.limit},
                              noteReads);
    for (const Instruction& code : m_program.code)
        if (isUpdate(m_program, code))
            m_counters << code.index;
}

Moment Circling::momentLike(Outline outline) const {
    outline.defaultParameters = true;
    Moment moment = anyMoment(m_subject, outline);
    if (m_program.thoughtAtSlot != none)
        moment.memory[m_program.thoughtAtSlot].term = moment.now;
    return moment;
}

Term Circling::interval() const {
    return m_subject.numbers.millisecondsOf(m_solver.number(m_program.machine.interval));
}

bool Circling::readsPace(int node) const {
    return readsWord(m_program, node, {Word::TimeInState, Word::Random, Word::Chance});
}

bool Circling::hasPace(int transition) const {
    const engine::TransitionCode& code = m_program.transitions[transition];
    return code.event != none || code.heldFor != none || code.after.node != none || code.every.node != none ||
           code.cooldown != none || readsPace(code.when);
}

bool Circling::isOnlyLeftAtAPace(int state) const {
    const engine::StateCode& code = m_program.states[state];
    for (int transition = code.transitions.first; transition < code.transitions.end(); ++transition)
        if (!hasPace(transition))
            return false;
    // A rule or another region could end it too.
    return code.kind != StateKind::Parallel &&
           (code.kind != StateKind::Priority || m_pacedPriorities.contains(state)) &&
           (state == 0 || isOnlyLeftAtAPace(code.parent));
}

bool Circling::isPaced(const Execution::Move& move) const {
    if (move.ended != none)
        return true;
    if (move.rule == none)
        return hasPace(move.transition);
    const engine::StateCode& code = m_program.states[move.rule];
    // A group's members are not among the inputs that could be held still.
    return code.cooldown != none || code.each != none || readsPace(code.when) || readsPace(code.score) ||
           m_steadyRules.contains(move.rule);
}

bool Circling::isConditional(const Execution::Move& move) const {
    if (move.ended != none)
        return false;
    const auto varies = [&](int node) { return node != none && m_program.code[node].op != engine::Op::Constant; };
    return move.rule == none ? varies(m_program.transitions[move.transition].when)
                             : varies(m_program.states[move.rule].when) || varies(m_program.states[move.rule].score);
}

int Circling::domainOf(const Execution::Move& move) const {
    if (move.transition == none)
        return move.rule == none ? none : m_program.states[move.rule].parent;
    const engine::TransitionCode& code = m_program.transitions[move.transition];
    return m_program.states[code.source].kind == StateKind::Choice ? none : code.domain;
}

Term Circling::anyMove(const std::vector<Execution::Move>& moves,
                       bool (Circling::*test)(const Execution::Move&) const) const {
    std::vector<Term> matching;
    for (const Execution::Move& move : moves)
        if ((this->*test)(move))
            matching.push_back(move.when);
    return m_solver.anyOf(matching);
}

Circling::Think Circling::thinkIn(int state, Moment& moment, Readings& held) const {
    Execution execution(m_subject, moment, held);
    execution.think();
    Think think;
    bool leaves = false;
    for (const Execution::Move& move : execution.fired()) {
        if (move.ended != none)
            leaves = move.ended == state || m_program.isInside(state, move.ended);
        else if (move.rule != none ||
                 m_program.states[m_program.transitions[move.transition].source].kind != StateKind::Choice)
            leaves = domainOf(move) != none && m_program.isInside(state, domainOf(move));
        if (leaves)
            think.moves.push_back(move);
    }
    think.isUnpaced = execution.assumed() && !anyMove(think.moves, &Circling::isPaced);
    return think;
}

Rounds Circling::goRound(const Circle& circle, Moment from, Readings& held) const {
    Rounds rounds;
    Moment moment = from;
    std::vector<Term> needs;
    for (std::size_t index = 0; index < 2 * circle.size(); ++index) {
        moment.now = moment.now + interval();
        const Think think = thinkIn(circle[index % circle.size()], moment, held);
        const int next = circle[(index + 1) % circle.size()];
        needs.push_back(think.isUnpaced && moment.active(next));
        if (index >= circle.size())
            rounds.moves.insert(rounds.moves.end(), think.moves.begin(), think.moves.end());
        moment.assumeActive(next);
    }
    for (int variable = 0; variable < countOf(m_program.variables); ++variable) {
        if (!m_deciding.contains(variable))
            continue;
        const Term before = from.variable(variable);
        needs.push_back(same(moment.variable(variable), before));
        // A counter also stands still once it is so large that a step is lost in rounding, but no run gets that far.
        if (!before.isTruth && m_counters.contains(variable))
            needs.push_back(isWithin(before, 1e8));
    }
    rounds.possible = m_solver.allOf(std::move(needs)) && anyMove(rounds.moves, &Circling::isConditional);
    return rounds;
}

bool Circling::canGoRound(const Circle& circle) const {
    const Solver::Scope scope(m_solver);
    Readings held(m_subject, Readings::Events::None);
    const Term possible = goRound(circle, anyMomentAt(circle), held).possible;
    return m_solver.isPossible(possible && held.listsAgree());
}

} // namespace sandtable::proof
