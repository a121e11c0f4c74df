#include "analysis/circle_search.h"

#include "analysis/needs.h"
#include "analysis/restless_states.h"
#include "base/lists.h"

#include <ranges>
#include <set>

namespace sandtable::proof {
namespace {

/// Finds circles whose single steps agree on the inputs, and then goes round each. Most are found by guessing. Z3 finds
/// the rest, and shows that there are no more.
class CircleSearch {
public:
    CircleSearch(Subject& subject, const Circling& circling, const Reach& reach, std::vector<Circle>& circles)
        : m_subject(subject), m_solver(subject.solver), m_circling(circling), m_reach(reach), m_circles(circles),
          m_held(subject, Readings::Events::None) {}

    void run(const std::vector<Circle>& preferred) {
        const std::vector<int> states = restlessStates(m_subject, m_circling, m_reach);
        for (const int state : states)
            addStepsFrom(state, states);
        dropDeadEnds();
        dropLastSteps();
        for (const Circle& circle : preferred)
            if (std::ranges::all_of(stepsOf(circle), [&](Step step) { return isOpen(step); }))
                tryCircle(circle);
        guessFromEachStep(&CircleSearch::guessWayBack);
        guessFromEachStep(&CircleSearch::guessWayOn);
        askForTheRest();
    }

private:
    /// From one state to another.
    using Step = std::pair<int, int>;

    static std::vector<Step> stepsOf(const Circle& circle) {
        std::vector<Step> steps;
        steps.reserve(circle.size());
        for (std::size_t index = 0; index < circle.size(); ++index)
            steps.emplace_back(circle[index], circle[(index + 1) % circle.size()]);
        return steps;
    }

    template <class Value>
    static auto stepsFrom(int state, const std::map<Step, Value>& steps) {
        return std::ranges::subrange(steps.lower_bound({state, 0}), steps.lower_bound({state + 1, 0}));
    }

    bool isOpen(Step step) const { return m_steps.contains(step); }

    void addStepsFrom(int state, const std::vector<int>& states) {
        const Moment before = m_circling.momentLike({.state = state, .hasOutcomes = false});
        Moment after = before;
        if (m_subject.program.thoughtAtSlot != none)
            after.now = after.now + m_circling.interval();
        const Circling::Think think = m_circling.thinkIn(state, after, m_held);
        const Term leaves = think.isUnpaced && !after.active(state);
        QHash<int, Term> pacedSwitches;
        for (const Execution::Move& move : think.moves)
            if (move.rule != none && m_circling.isPaced(move))
                pacedSwitches[move.rule] = move.when;
        for (const int next : after.possibleStates()) {
            if (!std::ranges::binary_search(states, next) || !before.active(next).isFalse())
                continue;
            // `leaves` says so too, but of all the rules at once, where it is not plain to see.
            Term arrives = after.active(next);
            for (int around = next; around != 0; around = m_subject.program.states[around].parent)
                if (pacedSwitches.contains(around))
                    arrives = arrives && !pacedSwitches[around];
            if (pacedSwitches.isEmpty() || !Needs(arrives, 20).clash())
                m_steps[{state, next}] = leaves && arrives;
        }
    }

    /// Drops the steps to states from which no step leads on.
    void dropDeadEnds() {
        std::map<int, std::vector<int>> sources;
        for (const auto& [from, to] : std::views::keys(m_steps))
            sources[to].push_back(from);
        std::vector<int> ends;
        for (const int state : std::views::keys(sources))
            if (stepsFrom(state, m_steps).empty())
                ends.push_back(state);
        while (!ends.empty()) {
            const int end = ends.back();
            ends.pop_back();
            for (const int source : sources[end]) {
                m_steps.erase({source, end});
                if (stepsFrom(source, m_steps).empty())
                    ends.push_back(source);
            }
        }
    }

    /// Drops the steps that are plainly never taken, or whose inputs plainly allow no step after them.
    void dropLastSteps() {
        for (auto step = m_steps.begin(); step != m_steps.end();) {
            m_solver.allowance().requireTime();
            const Needs needs(step->second, 50);
            const bool isLast = std::ranges::all_of(stepsFrom(step->first.second, m_steps),
                                                    [&](const auto& next) { return needs.ruleOut(next.second); });
            step = isLast ? m_steps.erase(step) : std::next(step);
        }
        dropDeadEnds();
    }

    /// Gives whether it is kept, and its steps with it.
    bool tryCircle(Circle circle) {
        constexpr int mostTries = 300;
        const auto distanceOf = [&](int one) { return std::pair(m_reach.lengthOfWayTo(one), one); };
        std::ranges::rotate(circle, std::ranges::min_element(circle, {}, distanceOf));
        if (m_refused.contains(circle))
            return false;
        if (countOf(m_circles) + countOf(m_refused) == mostTries)
            throw GaveUp();
        if (!m_circling.canGoRound(circle)) {
            m_refused.insert(circle);
            return false;
        }
        m_circles.push_back(circle);
        for (const Step& step : stepsOf(circle))
            m_steps.erase(step);
        return true;
    }

    /// Where guesses keep failing there is likely to be nothing to find, which only Z3 can show.
    void guessFromEachStep(Circle (CircleSearch::*guess)(Step)) {
        constexpr int mostFailuresInARow = 60;
        std::vector<Step> steps;
        for (const Step& step : std::views::keys(m_steps))
            if (guess != &CircleSearch::guessWayBack || isOpen({step.second, step.first}))
                steps.push_back(step);
        int failures = 0;
        for (auto step = steps.begin(); step != steps.end() && failures < mostFailuresInARow; ++step)
            if (isOpen(*step)) {
                const Circle circle = (this->*guess)(*step);
                failures = !circle.empty() && tryCircle(circle) ? 0 : failures + 1;
            }
        dropDeadEnds();
    }

    /// A circle of two states is the easiest to understand. It is empty if none is found, as for the next.
    Circle guessWayBack(Step step) {
        const Step back{step.second, step.first};
        return isOpen(back) && m_solver.guessExample(m_steps[step] && m_steps[back]) ? Circle{step.first, step.second}
                                                                                     : Circle();
    }

    /// Follows the steps that the inputs give, and changes those where they give none, or none that closes a circle.
    Circle guessWayOn(Step first) {
        Circle way{first.first};
        QSet<int> passed{first.first};
        Term soFar = m_steps[first];
        if (!m_solver.guessExample(soFar))
            return {};
        int state = first.second;
        while (!passed.contains(state)) {
            way.push_back(state);
            passed << state;
            std::optional<int> next = guessStep(state, soFar, [&](int to) { return passed.contains(to); });
            if (!next)
                next = guessStep(state, soFar, [&](int to) { return !passed.contains(to); });
            if (!next)
                return {};
            soFar = soFar && m_steps[{state, *next}];
            state = *next;
        }
        return {std::ranges::find(way, state), way.end()};
    }

    std::optional<int> guessStep(int state, const Term& soFar, const std::function<bool(int to)>& isWanted) {
        std::vector<Term> options;
        for (const auto& [step, when] : stepsFrom(state, m_steps))
            if (isWanted(step.second))
                options.push_back(when);
        if (const Term any = m_solver.anyOf(options); m_solver.holds(any) || m_solver.guessExample(soFar && any))
            for (const auto& [step, when] : stepsFrom(state, m_steps))
                if (isWanted(step.second) && m_solver.holds(when))
                    return step.second;
        return std::nullopt;
    }

    /// Asks for sets of states of which each, under the same inputs, steps to another of the set.
    void askForTheRest() {
        std::map<int, Term> isInSet;
        std::map<Step, Term> isTaken;
        for (const Step& step : std::views::keys(m_steps))
            if (!isInSet.contains(step.first))
                isInSet[step.first] = m_solver.anyTruth();
        for (const auto& [state, isMember] : isInSet) {
            std::vector<Term> ways;
            for (const auto& [step, when] : stepsFrom(state, m_steps)) {
                ways.push_back(isTaken[step] = m_solver.anyTruth());
                m_solver.require(implies(ways.back(), isInSet.at(step.second) && when));
            }
            m_solver.require(implies(isMember, m_solver.anyOf(ways)));
        }
        const auto partsOf = [&](const Circle& circle) {
            std::vector<Term> parts;
            for (const Step& step : stepsOf(circle))
                parts.push_back(isTaken.contains(step) ? isTaken[step] : m_solver.truth(false));
            return parts;
        };
        for (const Circle& circle : m_refused)
            m_solver.require(!m_solver.allOf(partsOf(circle)));
        const auto values = std::views::values(isInSet);
        const std::vector<Term> members(values.begin(), values.end());
        for (const Term any = m_solver.anyOf(members); m_solver.findExample(any);) {
            m_solver.prefetch(members);
            const auto member =
                std::ranges::find_if(isInSet, [&](const auto& one) { return m_solver.holds(one.second); });
            const Circle circle = circleInExample(member->first, isTaken);
            m_solver.require(tryCircle(circle) ? !m_solver.anyOf(partsOf(circle)) : !m_solver.allOf(partsOf(circle)));
        }
    }

    Circle circleInExample(int state, const std::map<Step, Term>& isTaken) {
        Circle way;
        for (QSet<int> passed; !passed.contains(state);) {
            passed << state;
            way.push_back(state);
            const auto steps = stepsFrom(state, isTaken);
            state =
                std::ranges::find_if(steps, [&](const auto& one) { return m_solver.holds(one.second); })->first.second;
        }
        return {std::ranges::find(way, state), way.end()};
    }

    Subject& m_subject;
    Solver& m_solver;
    const Circling& m_circling;
    const Reach& m_reach;
    std::vector<Circle>& m_circles;
    Readings m_held;
    std::map<Step, Term> m_steps; ///< When each is taken. Only those that are in no circle yet.
    std::set<Circle> m_refused;   ///< Their steps agree, but they cannot be gone round.
};

} // namespace

void findCircles(Subject& subject, const Circling& circling, const Reach& reach, const std::vector<Circle>& preferred,
                 std::vector<Circle>& circles) {
    CircleSearch(subject, circling, reach, circles).run(preferred);
}

} // namespace sandtable::proof
