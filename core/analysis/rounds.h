#pragma once

#include "analysis/execution.h"

namespace sandtable::proof {

/// Innermost states, each of which leads to the next and the last to the first.
using Circle = std::vector<int>;

/// Two rounds of a circle.
struct Rounds {
    Term possible;
    std::vector<Execution::Move> moves; ///< Of the second.
};

/// Thinks while the inputs hold still, and which of their moves count towards a flicker.
class Circling {
public:
    struct Think {
        Term isUnpaced; ///< And the assumptions hold.
        /// Those that can take the machine out of the state, with the choices after them.
        std::vector<Execution::Move> moves;
    };

    explicit Circling(Subject& subject);

    /// Just after a think in which the state is active. A `dt` that is known keeps products with it easy.
    Moment momentLike(Outline outline) const;
    Moment anyMomentAt(const Circle& circle) const {
        return momentLike({.state = circle.front(), .hasStaleTimers = true});
    }
    Term interval() const;

    /// A job that ends is meant to be followed by the next, however soon. A switch to a steady rule counts too.
    bool isPaced(const Execution::Move& move) const;
    bool isConditional(const Execution::Move& move) const;
    /// Such a state is in no circle, which spares the solver its think.
    bool isOnlyLeftAtAPace(int state) const;
    /// The state whose inside a switch of rules or a transition leaves, or none. Those of choices have none.
    int domainOf(const Execution::Move& move) const;

    Think thinkIn(int state, Moment& moment, Readings& held) const;
    Rounds goRound(const Circle& circle, Moment from, Readings& held) const;
    /// From any moment at all.
    bool canGoRound(const Circle& circle) const;

private:
    bool readsPace(int node) const;
    bool hasPace(int transition) const;
    Term anyMove(const std::vector<Execution::Move>& moves, bool (Circling::*test)(const Execution::Move&) const) const;

    Subject& m_subject;
    const Program& m_program;
    Solver& m_solver;
    QSet<int> m_steadyRules;
    QSet<int> m_pacedPriorities; ///< Those in which each switch of rules is paced.
    QSet<int> m_deciding; ///< The variables that anything but a statement reads. One that only counts ends no circle.
    QSet<int> m_counters; ///< Those that are set from their own value.
};

} // namespace sandtable::proof
