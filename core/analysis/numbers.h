#pragma once

#include "analysis/bounds.h"
#include "expr/syntax.h"

namespace sandtable::proof {

/// The engine's arithmetic, with its rounding and infinities, in terms of real numbers. Z3's own floating point takes
/// seconds for one product.
///
/// Whatever the engine can work out is among what these terms allow, so what is impossible here is impossible there.
/// Numbers that have few possible values, and whole ones, are exact. Any other result is an unknown that lies close
/// to the exact one, and keeps its order. Of a result from numbers that are not ordinary, little more than the sign is
/// known.
class Numbers {
public:
    explicit Numbers(Solver& solver) : m_solver(solver), m_bounds(solver.bounds()) {}

    /// From now on nothing rounds. That is far quicker, but proves nothing: what it finds has to be replayed.
    void idealise() { m_isIdeal = true; }
    bool isIdeal() const { return m_isIdeal; }

    /// For a new term that is known to stay within `size` of 0, which spares the cases for large numbers.
    Term bounded(const Term& term, double size);

    /// Of + - * / or %.
    Term calculate(expr::Operator operation, const Term& a, const Term& b);
    Term floor(const Term& a);
    /// Of a number that is not below 0.
    Term root(const Term& a);
    /// How often a duration of at least a millisecond fits into a time.
    Term timesInto(const Term& duration, const Term& time);
    /// The same number wherever it is above the limit, or else wherever it is not, but with only those values.
    Term onOneSide(const Term& a, double limit, bool isAbove);
    Term random(const Term& low, const Term& high, const Term& draw);

    Term atMost(const Term& a, const Term& b);
    Term less(const Term& a, const Term& b) { return !atMost(b, a); }
    Term equal(const Term& a, const Term& b);

    Term secondsOf(const Term& milliseconds);
    /// Only for isDue(), alone or added to a time.
    Term millisecondsOf(const Term& seconds);
    Term isDue(const Term& due, const Term& now);

private:
    /// Nothing if the number has too many values.
    std::optional<Term> caseByCase(const Term& a, const std::function<Term(double)>& result);
    bool isExact(expr::Operator operation, const Term& a, const Term& b);
    Term resultOf(expr::Operator operation, const Term& a, const Term& b);
    Term tabulated(expr::Operator operation, const Term& a, const Term& b);
    Term sum(const Term& a, const Term& b);
    Term product(const Term& a, const Term& b);
    Term quotient(const Term& a, const Term& b);
    Term remainder(const Term& a, const Term& b);
    Term rounded(expr::Operator operation, const Term& a, const Term& b, const Term& exact, double error);

    /// Rounding never changes which of two numbers is the larger.
    void keepOrder(const Term& a, const Term& b);
    void keepOrderWithConstant(const Term& a, double constant);
    void keepOrderOfRoot(const Term& root, const Term& square, double constant);
    void preferApart(const Term& a, const Term& b, bool areRounded);

    Term staysWithin(const Term& a, double size);
    Term isInfinite(const Term& a) { return !staysWithin(a, std::numeric_limits<double>::max()); }
    Term zero() { return m_solver.number(0); }

    Solver& m_solver;
    BoundsTable& m_bounds;
    bool m_isIdeal = false;
};

} // namespace sandtable::proof
