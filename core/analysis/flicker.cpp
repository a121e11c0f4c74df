#include "analysis/circle_search.h"
#include "analysis/fixes.h"
#include "analysis/inquiry.h"
#include "analysis/journey.h"
#include "base/lists.h"
#include "base/tr.h"

namespace sandtable::proof {
namespace {

bool hasClock(const Program& program) {
    return std::ranges::any_of(
               program.layout,
               [&](const engine::Slot& slot) { return slot.type == expr::Base::Number && !program.datumOf(slot); }) ||
           std::ranges::any_of(program.code, [](const Instruction& code) {
               return code.op == engine::Op::Language && code.word == Word::Time;
           });
}

/// A circle is a flicker if a run from the start leads to a moment from which it can be gone round.
class FlickerCheck {
public:
    FlickerCheck(Inquiry& inquiry, const Reach& reach)
        : m_inquiry(inquiry), m_subject(inquiry.subject), m_program(m_subject.program), m_solver(m_subject.solver),
          m_reach(reach), m_circling(m_subject),
          m_pace(hasClock(m_program) ? Journey::Pace::MayPause : Journey::Pace::Regular) {}

    void run(const QList<Acceptance>& accepted) {
        std::vector<Circle> circles;
        m_inquiry.attempt({}, Tr::tr("whether the machine flickers anywhere"),
                          [&] { findCircles(m_subject, m_circling, m_reach, circlesOf(accepted), circles); });
        for (const Circle& circle : circles)
            m_inquiry.attempt({m_inquiry.itemOfState(circle.front())},
                              Tr::tr("whether the machine flickers through %1").arg(textOf(circle)), [&] {
                                  if (!showByShortestWay(circle))
                                      searchForRun(circle);
                              });
    }

private:
    /// A search for a circle far from the start is made in stages of so many states.
    static constexpr int stage = 8;

    std::vector<Circle> circlesOf(const QList<Acceptance>& accepted) const {
        std::vector<Circle> circles;
        for (const Acceptance& entry : accepted) {
            if (entry.code != codeName(ProblemCode::Flicker) || entry.machine != m_program.machine.name)
                continue;
            Circle circle;
            for (const QString& name : entry.states)
                if (const StateId id = findState(m_program.machine, name); id != noId)
                    circle.push_back(m_program.stateOfId[id]);
            if (circle.size() > 1 && QSet<int>(circle.begin(), circle.end()).size() == countOf(circle))
                circles.push_back(circle);
        }
        return circles;
    }

    QString textOf(const Circle& circle) const {
        QString text;
        for (const int state : circle)
            text += m_program.nameOf(state) + " → ";
        return text + m_program.nameOf(circle.front());
    }

    static bool travel(Journey& journey, int mostThinks, const std::function<Term()>& goal) {
        for (int think = 0; think < mostThinks; ++think) {
            journey.think();
            const Journey::Finding found = journey.reach(goal());
            if (found == Journey::Finding::NoTable)
                throw GaveUp();
            if (found == Journey::Finding::Example)
                return true;
        }
        return false;
    }

    /// Goes from each state to the next with whatever inputs do that, so each question is about one or two thinks
    /// from a known moment. That misses a circle which needs more than being there, such as a variable's value.
    bool showByShortestWay(const Circle& circle) try {
        constexpr int mostThinksForAStep = 3;
        const std::vector<int> way = m_reach.wayTo(circle.front());
        const int mostThinks = m_inquiry.options.depth * std::max(1, (countOf(way) + stage / 2 - 1) / stage);
        Journey journey(m_subject, m_pace);
        // The first think comes with the start, and can already leave the first state.
        for (const int state : std::span(way).subspan(way.size() > 1 ? 1 : 0)) {
            if (journey.thinks() > 0 && journey.moment().active(state).isTrue())
                continue;
            if (!travel(journey, std::min(mostThinksForAStep, mostThinks - journey.thinks()),
                        [&] { return journey.moment().active(state); }))
                return false;
            journey.commit();
        }
        Readings held(m_subject, Readings::Events::None);
        const Rounds rounds = m_circling.goRound(circle, journey.moment(), held);
        if (journey.reach(rounds.possible && held.fitsATable()) != Journey::Finding::Example)
            return false;
        reportCircle(circle, rounds, journey.witness(&held, 2 * countOf(circle)));
        return true;
    } catch (const GaveUp&) {
        return false;
    }

    void searchForRun(const Circle& circle) {
        const int depth = m_inquiry.options.depth;
        Journey journey(m_subject, m_pace);
        const std::vector<int> way = m_reach.wayTo(circle.front());
        for (int stop = stage; stop + stage / 2 < countOf(way); stop += stage) {
            if (!travel(journey, depth, [&] { return journey.moment().active(way[stop]); }))
                throw GaveUp();
            journey.commit();
        }
        Readings held(m_subject, Readings::Events::None);
        const Moment from = m_circling.anyMomentAt(circle);
        const Rounds rounds = m_circling.goRound(circle, from, held);
        const auto arrived = [&] {
            return journey.moment().active(circle.front()) && rounds.possible && held.fitsATable() &&
                   same(journey.moment(), from);
        };
        if (travel(journey, depth, arrived))
            reportCircle(circle, rounds, journey.witness(&held, 2 * countOf(circle)));
        else if (journey.thinks() > depth)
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
            if (!m_circling.isConditional(move) || !m_solver.holds(move.when))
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
    Circling m_circling;
    Journey::Pace m_pace;
};

} // namespace

void checkFlicker(Inquiry& inquiry, const Reach& reach, const QList<Acceptance>& accepted) {
    // With these, rounding alone would seem to make circles that no run shows.
    if (Subject& subject = inquiry.subject;
        subject.hasCoordinates || indexWhere(subject.module.functions, &ir::Function::role, ir::Role::OwnCurve) >= 0)
        subject.numbers.idealise();
    FlickerCheck(inquiry, reach).run(accepted);
}

} // namespace sandtable::proof
