#include "analysis/fixes.h"
#include "analysis/inquiry.h"
#include "analysis/journey.h"
#include "base/lists.h"
#include "base/tr.h"

namespace sandtable::proof {
namespace {

/// Innermost states, each of which leads to the next and the last to the first.
using Circle = std::vector<int>;

/// Finds flicker in three steps, each more exact than the last. First come circles whose single steps agree on the
/// inputs. Each is then gone round twice from any moment. Last, a run from the start must lead to such a moment.
class FlickerCheck {
public:
    FlickerCheck(Inquiry& inquiry, const Reach& reach)
        : m_inquiry(inquiry), m_subject(inquiry.subject), m_program(m_subject.program), m_solver(m_subject.solver),
          m_reach(reach) {}

    void run() {
        std::vector<Circle> circles;
        m_inquiry.attempt({}, Tr::tr("whether the machine flickers anywhere"), [&] { collect(circles); });
        for (const Circle& circle : circles)
            m_inquiry.attempt({m_inquiry.itemOfState(circle.front())},
                              Tr::tr("whether the machine flickers through %1").arg(textOf(circle)),
                              [&] { confirm(circle); });
    }

private:
    struct Step {
        int to;
        Term isPart;
    };
    /// Two rounds of a circle.
    struct Rounds {
        Moment from;
        Term possible;
        std::vector<Execution::Move> moves;
    };

    QString textOf(const Circle& circle) const {
        QString text;
        for (const int state : circle)
            text += m_program.nameOf(state) + " → ";
        return text + m_program.nameOf(circle.front());
    }

    Term interval() const { return m_subject.numbers.millisecondsOf(m_solver.number(m_program.machine.interval)); }

    /// Just after a think in which the state is active. A `dt` that is known keeps products with it easy.
    Moment momentLike(Outline outline) const {
        outline.defaultParameters = true;
        Moment moment = anyMoment(m_subject, outline);
        if (m_program.thoughtAtSlot != none)
            moment.memory[m_program.thoughtAtSlot].term = moment.now;
        return moment;
    }

    bool readsPace(int node) const {
        return readsWord(m_program, node, {Word::TimeInState, Word::Random, Word::Chance});
    }

    bool hasPace(int transition) const {
        const engine::TransitionCode& code = m_program.transitions[transition];
        return code.event != none || code.heldFor != none || code.after.node != none || code.every.node != none ||
               code.cooldown != none || readsPace(code.when);
    }

    /// Such a state is in no circle, which spares the solver its think.
    bool isOnlyLeftAtAPace(int state) const {
        const engine::StateCode& code = m_program.states[state];
        for (int transition = code.transitions.first; transition < code.transitions.end(); ++transition)
            if (!hasPace(transition))
                return false;
        // A rule or another region could end it too.
        return code.kind != StateKind::Parallel && code.kind != StateKind::Priority &&
               (state == 0 || isOnlyLeftAtAPace(code.parent));
    }

    /// A job that ends is meant to be followed by the next, however soon.
    bool isPaced(const Execution::Move& move) const {
        if (move.ended != none)
            return true;
        if (move.rule == none)
            return hasPace(move.transition);
        const engine::StateCode& code = m_program.states[move.rule];
        // A group's members are not among the inputs that could be held still.
        return code.cooldown != none || code.each != none || readsPace(code.when) || readsPace(code.score);
    }

    bool isConditional(const Execution::Move& move) const {
        if (move.ended != none)
            return false;
        const auto varies = [&](int node) { return node != none && m_program.code[node].op != engine::Op::Constant; };
        return move.rule == none
                   ? varies(m_program.transitions[move.transition].when)
                   : varies(m_program.states[move.rule].when) || varies(m_program.states[move.rule].score);
    }

    /// Thinks once, and gives the moves that can take the machine out of `state`, with the choices after them.
    /// The assumptions bind the inputs only if this think `happens`.
    std::vector<Execution::Move> movesFrom(int state, Moment& moment, Readings& held, const Term& happens) {
        Execution execution(m_subject, moment, held);
        execution.think();
        m_solver.require(implies(happens, execution.assumed()));
        std::vector<Execution::Move> moves;
        bool leaves = false;
        for (const Execution::Move& move : execution.fired()) {
            if (move.ended != none)
                leaves = move.ended == state || m_program.isInside(state, move.ended);
            else if (move.rule != none)
                leaves = m_program.isInside(state, m_program.states[move.rule].parent);
            else if (const engine::TransitionCode& code = m_program.transitions[move.transition];
                     m_program.states[code.source].kind != StateKind::Choice)
                leaves = code.domain != none && m_program.isInside(state, code.domain);
            if (leaves)
                moves.push_back(move);
        }
        return moves;
    }

    Term anyMove(const std::vector<Execution::Move>& moves,
                 bool (FlickerCheck::*test)(const Execution::Move&) const) const {
        std::vector<Term> matching;
        for (const Execution::Move& move : moves)
            if ((this->*test)(move))
                matching.push_back(move.when);
        return m_solver.anyOf(matching);
    }

    bool canRestIn(int state) const {
        return m_program.isLeaf(state) && m_reach.includes(state) &&
               !traitsOf(m_program.states[state].kind).isTransient;
    }

    /// Requires that each state of a set, under the same inputs, steps to another of the set.
    std::map<int, std::vector<Step>> requireClosedSet(const std::map<int, Term>& isInSet, Readings& held) {
        std::map<int, std::vector<Step>> steps;
        for (const auto& [state, isMember] : isInSet) {
            const Moment before = momentLike({.state = state, .hasOutcomes = false});
            Moment after = before;
            if (m_program.thoughtAtSlot != none)
                after.now = after.now + interval();
            const Term leavesUnpaced =
                !anyMove(movesFrom(state, after, held, isMember), &FlickerCheck::isPaced) && !after.active(state);
            std::vector<Term> ways;
            for (const auto& [next, isNextMember] : isInSet) {
                if (!before.active(next).isFalse() || (leavesUnpaced && after.active(next)).isFalse())
                    continue;
                ways.push_back(m_solver.anyTruth());
                m_solver.require(implies(ways.back(), isNextMember && leavesUnpaced && after.active(next)));
                steps[state].push_back({next, ways.back()});
            }
            m_solver.require(implies(isMember, m_solver.anyOf(ways)));
        }
        return steps;
    }

    /// Of circles that share a step only the first is kept, since one edit cures them all.
    void collect(std::vector<Circle>& circles) {
        constexpr int mostTries = 300;
        Readings held(m_subject, Readings::Events::None);
        std::map<int, Term> isInSet;
        std::vector<Term> members;
        for (int state = 1; state < countOf(m_program.states); ++state)
            if (canRestIn(state) && !isOnlyLeftAtAPace(state))
                members.push_back(isInSet[state] = m_solver.anyTruth());
        m_solver.require(m_solver.anyOf(members));
        const std::map<int, std::vector<Step>> steps = requireClosedSet(isInSet, held);
        for (int tries = 0; m_solver.findExample(m_solver.truth(true)); ++tries) {
            if (tries == mostTries)
                throw GaveUp();
            m_solver.prefetch(members);
            Circle circle;
            std::vector<Term> parts;
            int state =
                std::ranges::find_if(isInSet, [&](const auto& one) { return m_solver.holds(one.second); })->first;
            while (std::ranges::count(circle, state) == 0) {
                const Step step =
                    *std::ranges::find_if(steps.at(state), [&](const Step& one) { return m_solver.holds(one.isPart); });
                circle.push_back(std::exchange(state, step.to));
                parts.push_back(step.isPart);
            }
            const auto leadIn = std::ranges::find(circle, state) - circle.begin();
            circle.erase(circle.begin(), circle.begin() + leadIn);
            parts.erase(parts.begin(), parts.begin() + leadIn);
            const auto distanceOf = [&](int one) { return std::pair(m_reach.wayTo(one).size(), one); };
            std::ranges::rotate(circle, std::ranges::min_element(circle, {}, distanceOf));
            if (canGoRound(circle)) {
                circles.push_back(circle);
                m_solver.require(!m_solver.anyOf(parts));
            } else {
                std::ranges::transform(parts, parts.begin(), [](const Term& part) { return !part; });
                m_solver.require(m_solver.anyOf(parts));
            }
        }
    }

    /// Whether anything but a statement reads a variable. One that only counts does not end a circle.
    bool decides(int variable) const {
        const auto readsIt = [&](int node) { return readsVariable(m_program, node, variable); };
        return std::ranges::any_of(m_program.transitions, readsIt, &engine::TransitionCode::when) ||
               std::ranges::any_of(m_program.states, [&](const engine::StateCode& code) {
                   return std::ranges::any_of(std::array{code.when, code.score, code.busy, code.margin,
                                                         code.outcome.until, code.outcome.failsIf, code.claim.value,
                                                         code.claim.limit},
                                              readsIt);
               });
    }

    /// A counter also stands still once it is so large that a step is lost in rounding, but no run gets that far.
    Term comesBack(int variable, const Term& before, const Term& after) const {
        const bool counts = !before.isTruth && std::ranges::any_of(m_program.code, [&](const Instruction& code) {
            return code.index == variable && isUpdate(m_program, code);
        });
        return counts ? same(after, before) && isWithin(before, 1e8) : same(after, before);
    }

    Rounds goRound(const Circle& circle, Readings& held) {
        Rounds rounds{momentLike({.state = circle.front(), .hasStaleTimers = true}), m_solver.truth(true)};
        Moment moment = rounds.from;
        for (std::size_t think = 0; think < 2 * circle.size(); ++think) {
            const int state = circle[think % circle.size()];
            moment.now = moment.now + interval();
            const std::vector<Execution::Move> moves = movesFrom(state, moment, held, rounds.possible);
            const int next = circle[(think + 1) % circle.size()];
            rounds.possible = rounds.possible && moment.active(next) && !anyMove(moves, &FlickerCheck::isPaced);
            if (think >= circle.size())
                rounds.moves.insert(rounds.moves.end(), moves.begin(), moves.end());
            moment.assumeActive(next);
        }
        for (int variable = 0; variable < countOf(m_program.variables); ++variable)
            if (decides(variable))
                rounds.possible =
                    rounds.possible && comesBack(variable, rounds.from.variable(variable), moment.variable(variable));
        rounds.possible = rounds.possible && anyMove(rounds.moves, &FlickerCheck::isConditional);
        return rounds;
    }

    bool canGoRound(const Circle& circle) {
        const Solver::Scope scope(m_solver);
        Readings held(m_subject, Readings::Events::None);
        const Term possible = goRound(circle, held).possible;
        return m_solver.isPossible(possible && held.listsAgree());
    }

    bool travel(Journey& journey, const std::function<Term()>& goal) const {
        for (int think = 0; think < m_inquiry.options.depth; ++think) {
            journey.think();
            const Journey::Finding found = journey.reach(goal());
            if (found == Journey::Finding::NoTable)
                throw GaveUp();
            if (found == Journey::Finding::Example)
                return true;
        }
        return false;
    }

    void confirm(const Circle& circle) {
        Readings held(m_subject, Readings::Events::None);
        Rounds rounds = goRound(circle, held);
        const bool hasClock =
            std::ranges::any_of(m_program.layout,
                                [&](const engine::Slot& slot) {
                                    return slot.type == expr::Base::Number && !m_program.datumOf(slot);
                                }) ||
            std::ranges::any_of(m_program.code, [](const Instruction& code) {
                return code.op == engine::Op::Language && code.word == Word::Time;
            });
        Journey journey(m_subject, hasClock ? Journey::Pace::MayPause : Journey::Pace::Regular);

        // A circle far from the start is approached in stages.
        constexpr int stage = 8;
        const std::vector<int> way = m_reach.wayTo(circle.front());
        for (int stop = stage; stop + stage / 2 < countOf(way); stop += stage) {
            if (!travel(journey, [&] { return journey.moment().active(way[stop]); }))
                throw GaveUp();
            journey.commit();
        }
        const auto arrived = [&] {
            return journey.moment().active(circle.front()) && rounds.possible && held.fitsATable() &&
                   same(journey.moment(), rounds.from);
        };
        if (travel(journey, arrived))
            reportCircle(circle, rounds, journey.witness(&held, 2 * countOf(circle)));
        else if (journey.thinks() > m_inquiry.options.depth)
            throw GaveUp();
        else
            m_inquiry.notes << Tr::tr("%1: flicker through %2: none within %3 thinks.")
                                   .arg(m_program.machine.name, textOf(circle), QString::number(journey.thinks()));
    }

    void reportCircle(const Circle& circle, const Rounds& rounds, const Witness& witness) {
        const std::vector<TraceLine> lines = replay(m_subject, witness);
        const std::size_t first = lines.size() - 2 * circle.size() - 1;
        for (std::size_t line = first; line < lines.size(); ++line)
            if (!lines[line].active.contains(m_program.nameOf(circle[(line - first) % circle.size()])))
                throw GaveUp();
        const QList<Fix> fixes = fixesFor(rounds.moves);
        Problem& problem = m_inquiry.report.warn(
            ProblemCode::Flicker, m_inquiry.itemOfState(circle.front()),
            Tr::tr("While its inputs hold still, the machine can change state at every think: %1.")
                .arg(textOf(circle)));
        for (const int state : circle)
            m_inquiry.involve(problem, state);
        problem.witness = witness;
        problem.fixes = fixes;
    }

    QList<Fix> fixesFor(const std::vector<Execution::Move>& moves) const {
        const Machine& machine = m_program.machine;
        QList<Fix> fixes;
        QStringList conditions;
        bool areOfInputs = true;
        for (const Execution::Move& move : moves) {
            if (!isConditional(move) || !m_solver.holds(move.when))
                continue;
            if (move.rule != none) {
                areOfInputs = false;
                continue;
            }
            const engine::TransitionCode& code = m_program.transitions[move.transition];
            conditions << machine.transitions[code.id].when;
            areOfInputs &= !readsMemory(m_program, code.when);
            if (m_program.states[code.source].kind != StateKind::Choice)
                fixes = {addHoldingTime(machine, code.id)};
        }
        // To assume that a lone condition never holds would only make it impossible.
        if (conditions.removeDuplicates(); areOfInputs && conditions.size() > 1)
            fixes << assumeNotAll(conditions);
        return fixes;
    }

    Inquiry& m_inquiry;
    Subject& m_subject;
    const Program& m_program;
    Solver& m_solver;
    const Reach& m_reach;
};

} // namespace

void checkFlicker(Inquiry& inquiry, const Reach& reach) {
    // With these, rounding alone would seem to make circles that no run shows.
    if (Subject& subject = inquiry.subject;
        subject.hasCoordinates || indexWhere(subject.module.functions, &ir::Function::role, ir::Role::OwnCurve) >= 0)
        subject.numbers.idealise();
    FlickerCheck(inquiry, reach).run();
}

} // namespace sandtable::proof
