#include "analysis/numbers.h"

#include "base/time.h"
#include "engine/arithmetic.h"

namespace sandtable::proof {
namespace {

using expr::Operator;

/// Multiplying by 1, 2, 4 and so on rounds nothing.
bool isDoubling(const Term& factor) {
    int exponent = 0;
    return factor.known && std::abs(std::frexp(*factor.known, &exponent)) == 0.5 && exponent > 0;
}

} // namespace

Term Numbers::bounded(const Term& term, double size) {
    if (!term.known)
        m_bounds[term].size = std::min(m_bounds[term].size, size);
    return term;
}

std::optional<Term> Numbers::caseByCase(const Term& a, const std::function<Term(double)>& result) {
    std::optional<Term> all;
    for (const double value : m_bounds[a].values)
        all = all ? select(equal(a, m_solver.number(value)), result(value), *all) : result(value);
    return all;
}

bool Numbers::isExact(Operator operation, const Term& a, const Term& b) {
    const Bounds& left = m_bounds[a];
    const Bounds& right = m_bounds[b];
    const double size = operation == Operator::Multiply ? left.size * right.size : left.size + right.size;
    return operation != Operator::Divide && operation != Operator::Modulo && left.isWhole && right.isWhole &&
           size <= largestWhole;
}

Term Numbers::calculate(Operator operation, const Term& a, const Term& b) {
    if (isExact(operation, a, b))
        return operation == Operator::Add ? a + b : operation == Operator::Subtract ? a - b : a * b;
    const std::size_t cases = m_bounds[a].values.size() * m_bounds[b].values.size();
    if (cases > 0 && cases <= Bounds::mostValues)
        return *caseByCase(a, [&](double left) {
            return *caseByCase(b, [&](double right) {
                return m_solver.number(engine::orZero(engine::calculate(operation, left, right)));
            });
        });
    switch (operation) {
    case Operator::Add: return sum(a, b);
    case Operator::Subtract: return sum(a, -b);
    case Operator::Multiply: return product(a, b);
    case Operator::Divide: return quotient(a, b);
    default: return remainder(a, b);
    }
}

Term Numbers::sum(const Term& a, const Term& b) {
    if (a.known == 0 || b.known == 0)
        return a.known == 0 ? b : a;
    const Term exact = a + b;
    const Term finite = rounded(exact);
    m_solver.require(implies(same(finite, zero()), same(exact, zero())));
    for (const Term& part : {a, b})
        if (!part.known)
            keepOrder(finite, exact, part, part);
    const Term cancel =
        (reaches(a, infinity) && reaches(b, -infinity)) || (reaches(a, -infinity) && reaches(b, infinity));
    return select(cancel, zero(), select(isInfinite(a), a, select(isInfinite(b), b, finite)));
}

Term Numbers::product(const Term& a, const Term& b) {
    if (a.known == 0 || b.known == 0)
        return zero();
    if (isDoubling(a) || isDoubling(b))
        return a * b;
    // A product of two unknowns can be too hard for the solver, but not if one has few values.
    const bool hasCases = !a.known && !b.known && m_bounds[b].values.size() + m_bounds[a].values.size() > 0;
    const Term& listed = m_bounds[a].values.empty() ? b : a;
    const Term& other = m_bounds[a].values.empty() ? a : b;
    const Term exact =
        hasCases ? *caseByCase(listed, [&](double value) { return other * m_solver.number(value); }) : a * b;
    const Term hasZero = same(a, zero()) || same(b, zero());
    return select(isInfinite(a) || isInfinite(b), select(hasZero, zero(), infinityLike(a, b)), rounded(exact));
}

Term Numbers::quotient(const Term& a, const Term& b) {
    const Term givesZero = same(b, zero()) || isInfinite(b);
    if (givesZero.isTrue())
        return zero();
    return select(givesZero, zero(), select(isInfinite(a), infinityLike(a, b), rounded(a / b)));
}

Term Numbers::remainder(const Term& a, const Term& b) {
    const auto stepByStep = [&] {
        const Term multiple = calculate(Operator::Multiply, floor(calculate(Operator::Divide, a, b)), b);
        return select(same(b, zero()) || isInfinite(a) || isInfinite(b), zero(),
                      calculate(Operator::Subtract, a, multiple));
    };
    // With a whole divisor no step rounds, unless the signs differ and `a` has a fraction.
    constexpr double largest = largestWhole / 2;
    if (!b.known || *b.known == 0 || !m_bounds[b].isWhole || std::abs(*b.known) > largest)
        return stepByStep();
    const Term exact = bounded(a - floorOf(a / b) * b, std::abs(*b.known));
    if (m_bounds[a].isWhole && m_bounds[a].size <= largest)
        return exact;
    return select(isWithin(a, largest) && (*b.known > 0 ? zero() <= a : a <= zero()), exact, stepByStep());
}

Term Numbers::floor(const Term& a) {
    if (m_bounds[a].isWhole)
        return a;
    if (const auto listed = caseByCase(a, [&](double value) { return m_solver.number(std::floor(value)); }))
        return *listed;
    if (const Term exact = m_bounds[a].unrounded; exact.id != a.id)
        m_solver.require(implies(isWithin(exact, largestWhole), floorOf(exact) <= a));
    return floorOf(a);
}

Term Numbers::random(const Term& low, const Term& high, const Term& draw) {
    // Only the final result is put to 0 if it has no answer, not each step.
    const Term width = calculate(Operator::Subtract, high, low);
    return select(isInfinite(low) || (isInfinite(width) && same(draw, zero())), zero(),
                  calculate(Operator::Add, low, calculate(Operator::Multiply, width, draw)));
}

Term Numbers::rounded(const Term& exact) {
    // Far more than a double's error, since Z3 is quicker with short fractions. A relative error would make them
    // longer with every step of a run, so it is kept for large numbers.
    constexpr double error = 0x1p-24;
    constexpr double modest = 0x1p28;
    const Term result = m_solver.make({Code::Rounded, exact.id});
    const Term isSmall = m_bounds[exact].size <= modest ? m_solver.truth(true) : isWithin(exact, modest);
    const Term most = select(isSmall, m_solver.number(error), absOf(exact) * m_solver.number(error));
    m_solver.require(exact - most <= result && result <= exact + most);
    m_solver.prefer(same(result, exact));
    return result;
}

void Numbers::keepOrder(const Term& a, const Term& exactA, const Term& b, const Term& exactB) {
    if (exactA.id != a.id || exactB.id != b.id)
        m_solver.require(implies(exactA <= exactB, a <= b) && implies(exactB <= exactA, b <= a));
}

void Numbers::preferApart(const Term& a, const Term& b) {
    const Term margin = m_solver.number(0.001);
    if (m_bounds[a].isApproximate || m_bounds[b].isApproximate)
        m_solver.prefer(a + margin <= b || b + margin <= a);
}

Term Numbers::atMost(const Term& a, const Term& b) {
    keepOrder(a, m_bounds[a].unrounded, b, m_bounds[b].unrounded);
    preferApart(a, b);
    if (m_bounds[a].size < infinity || m_bounds[b].size < infinity)
        return a <= b;
    return a <= b || reaches(b, infinity) || reaches(a, -infinity);
}

Term Numbers::equal(const Term& a, const Term& b) {
    const Term isAtMost = atMost(a, b);
    return m_bounds[a].size < infinity || m_bounds[b].size < infinity ? same(a, b) : isAtMost && atMost(b, a);
}

Term Numbers::reaches(const Term& a, double infinite) {
    if (m_bounds[a].size < infinity)
        return m_solver.truth(false);
    return infinite > 0 ? m_solver.number(infinite) <= a : a <= m_solver.number(infinite);
}

Term Numbers::infinityLike(const Term& a, const Term& b) {
    return select(same(a < zero(), b < zero()), m_solver.number(infinity), m_solver.number(-infinity));
}

Term Numbers::secondsOf(const Term& milliseconds) {
    return calculate(Operator::Divide, bounded(milliseconds, largestWhole), m_solver.number(1000));
}

Term Numbers::millisecondsOf(const Term& seconds) {
    const auto exactly = [&](double value) { return m_solver.number(static_cast<double>(toMilliseconds(value))); };
    if (const auto listed = caseByCase(seconds, exactly))
        return *listed;
    // Clocks are whole, so floor(x) <= clock is the same as x - 1 < clock, which spares the solver whole numbers.
    const Term unfloored = seconds * m_solver.number(1000) - m_solver.number(0.499999);
    m_bounds[unfloored].isApproximate = true;
    return select(exactly(infinity) < unfloored, exactly(infinity), unfloored);
}

Term Numbers::isDue(const Term& due, const Term& now) {
    preferApart(due, now);
    return due <= now;
}

} // namespace sandtable::proof
