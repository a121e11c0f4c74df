#pragma once

#include "analysis/moment.h"
#include "analysis/readings.h"

namespace sandtable::proof {

/// The counterpart of engine::Evaluator: works out expressions over an unknown moment, during one think.
class Formula {
public:
    Formula(Subject& subject, const Moment& moment, Readings& readings)
        : m_subject(subject), m_solver(subject.solver), m_numbers(subject.numbers), m_moment(moment),
          m_readings(readings) {}

    Term value(int node);
    /// True for an absent condition.
    Term holds(int node) { return node == none ? m_solver.truth(true) : value(node); }
    /// 0 for an absent expression.
    Term number(int node) { return node == none ? m_solver.number(0) : value(node); }
    /// Whether all of the machine's assumptions hold.
    Term assumed();

    /// From now on the member of this rule's `each` may be any other.
    void forgetMember(int rule) { m_members.erase(rule); }
    /// Works something out for another member than the one that the rule has.
    void withOtherMember(int rule, const std::function<void()>& work);

private:
    Term operation(const Instruction& code);
    Term language(const Instruction& code);
    Term draw(int site);

    Subject& m_subject;
    Solver& m_solver;
    Numbers& m_numbers;
    const Moment& m_moment;
    Readings& m_readings;
    std::map<int, Term> m_draws;
    std::map<int, Term> m_members; ///< By rule.
};

} // namespace sandtable::proof
