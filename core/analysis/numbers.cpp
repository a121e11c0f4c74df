#include "analysis/numbers.h"

#include "base/time.h"
#include "compiler/arithmetic.h"

#include <set>

namespace sandtable::proof {
namespace {

using expr::Operator;

// Far more than a double's error up to `modest`, since Z3 is quicker with short fractions.
constexpr double roundingError = 0x1p-24;
constexpr double modest = 0x1p28;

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
        all = all ? select(same(a, m_solver.number(value)), result(value), *all) : result(value);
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
        return tabulated(operation, a, b);
    switch (operation) {
    case Operator::Add: return sum(a, b);
    case Operator::Subtract: return sum(a, -b);
    case Operator::Multiply: return product(a, b);
    case Operator::Divide: return quotient(a, b);
    case Operator::Modulo: return remainder(a, b);
    default: throw std::logic_error("this operator does not calculate with two numbers");
    }
}

Term Numbers::resultOf(Operator operation, const Term& a, const Term& b) {
    return m_solver.make({Code::Result, a.id, b.id, static_cast<int>(operation)});
}

/// As facts about one unknown, which are far quicker for Z3 than a chain of selections.
Term Numbers::tabulated(Operator operation, const Term& a, const Term& b) {
    std::vector<Term> cases;
    std::vector<double> values;
    for (const double left : m_bounds[a].values) {
        for (const double right : m_bounds[b].values) {
            cases.push_back(same(a, m_solver.number(left)) && same(b, m_solver.number(right)));
            values.push_back(engine::orZero(engine::calculate(operation, left, right)));
        }
    }
    const std::vector<double> all = listed(values);
    if (all.size() == 1)
        return m_solver.number(all.front());
    const Term result = resultOf(operation, a, b);
    m_bounds[result] = {.size = std::max(-all.front(), all.back()),
                        .isWhole = std::ranges::all_of(all, [](double value) { return value == std::floor(value); }),
                        .values = all};
    m_solver.require(m_solver.number(all.front()) <= result && result <= m_solver.number(all.back()));
    for (std::size_t index = 0; index < cases.size(); ++index)
        m_solver.require(implies(cases[index], same(result, m_solver.number(values[index]))));
    return result;
}

Term Numbers::sum(const Term& a, const Term& b) {
    if (a.known == 0 || b.known == 0)
        return a.known == 0 ? b : a;
    const Term exact = a + b;
    const Term result = rounded(Operator::Add, a.id < b.id ? a : b, a.id < b.id ? b : a, exact, roundingError);
    // A sum is 0 only if it is so exactly, and adding what is positive makes nothing smaller.
    m_solver.require(implies(zero() < exact, zero() < result) && implies(exact < zero(), result < zero()));
    for (const auto& [part, rest] : {std::pair(a, b), std::pair(b, a)})
        m_solver.require(implies(zero() <= rest, part <= result) && implies(rest <= zero(), result <= part));
    return result;
}

Term Numbers::product(const Term& a, const Term& b) {
    if (a.known == 0 || b.known == 0)
        return zero();
    // A product of two unknowns can be too hard for the solver, but not if one has few values.
    const bool hasCases = !a.known && !b.known && m_bounds[b].values.size() + m_bounds[a].values.size() > 0;
    const Term& few = m_bounds[a].values.empty() ? b : a;
    const Term& other = m_bounds[a].values.empty() ? a : b;
    const Term exact =
        hasCases ? *caseByCase(few, [&](double value) { return other * m_solver.number(value); }) : a * b;
    return rounded(Operator::Multiply, a, b, exact, isDoubling(a) || isDoubling(b) ? 0 : roundingError);
}

Term Numbers::quotient(const Term& a, const Term& b) {
    if (b.known == 0 || isInfinite(b).isTrue())
        return zero();
    const Term result = rounded(Operator::Divide, a, b, select(same(b, zero()), zero(), a / b), roundingError);
    // That is how a query tells a finite score.
    if (b.known == 2)
        m_solver.require(
            select(isInfinite(a), isInfinite(result), isWithin(result, std::numeric_limits<double>::max() / 2)));
    return result;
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
    if (m_bounds[a].isWhole && m_bounds[a].size <= largest) {
        // Z3 does not see by itself that it is whole.
        m_solver.require(isWithin(exact, std::abs(*b.known) - 1));
        return exact;
    }
    return select(isWithin(a, largest) && (*b.known > 0 ? zero() <= a : a <= zero()), exact, stepByStep());
}

Term Numbers::floor(const Term& a) {
    if (m_bounds[a].isWhole)
        return a;
    if (const auto known = caseByCase(a, [&](double value) { return m_solver.number(std::floor(value)); }))
        return *known;
    if (const std::optional<Rounding> rounding = m_bounds[a].rounding)
        m_solver.require(implies(rounding->hasOrdinaryOperands && staysWithin(rounding->exact, largestWhole),
                                 floorOf(rounding->exact) <= a));
    return floorOf(a);
}

Term Numbers::root(const Term& a) {
    if (const auto known =
            caseByCase(a, [&](double value) { return m_solver.number(std::sqrt(std::max(value, 0.0))); }))
        return *known;
    const Term result = m_solver.make({Code::Result, a.id, a.id, squareRoot});
    const Term one = m_solver.number(1);
    m_bounds[result] = {.size = std::sqrt(m_bounds[a].size), .isApproximate = true, .square = a};
    m_solver.require(zero() <= result && select(a <= one, a <= result, result <= a));
    for (const double constant : {0.0, 1.0, m_bounds[result].size})
        keepOrderOfRoot(result, a, constant);
    m_solver.preferForRounding(same(result * result, a));
    return result;
}

Term Numbers::timesInto(const Term& duration, const Term& time) {
    const auto fitting = [&](double length) {
        length = std::max(length, 1.0);
        const auto known = caseByCase(time, [&](double value) { return m_solver.number(std::floor(value / length)); });
        return known ? *known : floorOf(time / m_solver.number(length));
    };
    // To divide by an unknown would be too hard for the solver.
    const std::optional<Term> count = caseByCase(duration, fitting);
    return count ? *count : m_solver.anyCount();
}

Term Numbers::onOneSide(const Term& a, double limit, bool isAbove) {
    std::optional<Term> kept;
    for (const double value : m_bounds[a].values)
        if (const Term number = m_solver.number(value); (value > limit) == isAbove)
            kept = select(same(a, number), number, kept.value_or(number));
    return kept.value_or(a);
}

Term Numbers::random(const Term& low, const Term& high, const Term& draw) {
    // Only the final result is put to 0 if it has no answer, not each step.
    const Term width = calculate(Operator::Subtract, high, low);
    return select(isInfinite(low) || (isInfinite(width) && same(draw, zero())), zero(),
                  calculate(Operator::Add, low, calculate(Operator::Multiply, width, draw)));
}

Term Numbers::rounded(Operator operation, const Term& a, const Term& b, const Term& exact, double error) {
    if (m_isIdeal) {
        m_bounds[exact].isApproximate = !exact.known;
        return exact;
    }
    const Term result = resultOf(operation, a, b);
    const Term isOrdinary = staysWithin(a, largestOrdinary) && staysWithin(b, largestOrdinary);
    const bool isOfOrdinary = m_bounds[a].size <= largestOrdinary && m_bounds[b].size <= largestOrdinary;
    m_bounds[result] = {.size = isOfOrdinary ? m_bounds[exact].size * 1.001 : infinity,
                        .isApproximate = true,
                        .rounding = Rounding{exact, isOrdinary}};
    m_solver.require(implies(isOrdinary && staysWithin(exact, modest), isWithin(result - exact, error)));
    // With operands that are not ordinary, the true result is at least as far from 0 as `exact`, unless that is a small
    // quotient.
    for (const double size : {0.0, modest, largestOrdinary}) {
        const Term limit = m_solver.number(size);
        if (m_bounds[exact].size >= size)
            m_solver.require(implies(limit <= exact, limit <= result) && implies(exact <= -limit, result <= -limit));
    }
    m_solver.preferForRounding(same(result, exact));
    return result;
}

void Numbers::keepOrder(const Term& a, const Term& b) {
    if (a.known || b.known) {
        keepOrderWithConstant(a.known ? b : a, a.known ? *a.known : *b.known);
        return;
    }
    std::array exact{a, b};
    Term isCertain = m_solver.truth(true);
    for (Term& side : exact) {
        if (const std::optional<Rounding> rounding = m_bounds[side].rounding) {
            side = rounding->exact;
            isCertain = isCertain && rounding->hasOrdinaryOperands && staysWithin(side, largestOrdinary);
        }
    }
    if (exact[0].id != a.id || exact[1].id != b.id)
        m_solver.require(
            implies(isCertain, implies(exact[0] <= exact[1], a <= b) && implies(exact[1] <= exact[0], b <= a)));
}

/// For each result that `a` may be: a variable's value is a selection among all that may have been assigned to it.
void Numbers::keepOrderWithConstant(const Term& a, double constant) {
    std::vector<std::pair<int, double>> open{{a.id, constant}};
    std::set<std::pair<int, double>> seen;
    while (!open.empty() && std::abs(constant) <= largestOrdinary) {
        const auto [id, value] = open.back();
        open.pop_back();
        const Term part = m_solver.term(id);
        if (!m_bounds[part].isApproximate || !seen.emplace(id, value).second)
            continue;
        const Term limit = m_solver.number(value);
        if (const Message made = m_solver.terms()[id]; made.code == Code::Select)
            open.insert(open.end(), {{made.b, value}, {made.c, value}});
        else if (made.code == Code::Negate)
            open.emplace_back(made.a, -value);
        else if (const std::optional<Term> square = m_bounds[part].square)
            keepOrderOfRoot(part, *square, value);
        else if (const std::optional<Rounding> rounding = m_bounds[part].rounding)
            m_solver.require(
                implies(rounding->hasOrdinaryOperands, implies(rounding->exact <= limit, part <= limit) &&
                                                           implies(limit <= rounding->exact, limit <= part)));
    }
}

void Numbers::keepOrderOfRoot(const Term& root, const Term& square, double constant) {
    // Squares that are this far apart have different roots.
    constexpr double margin = 0x1p-48;
    const double edge = constant * constant;
    if (edge > largestOrdinary || std::sqrt(edge) != constant)
        return;
    const Term limit = m_solver.number(constant);
    m_solver.require(implies(square <= m_solver.number(edge), root <= limit) &&
                     implies(m_solver.number(edge) <= square, limit <= root) &&
                     implies(square < m_solver.number(edge * (1 - margin)), root < limit) &&
                     implies(m_solver.number(edge * (1 + margin)) < square, limit < root));
}

void Numbers::preferApart(const Term& a, const Term& b, bool areRounded) {
    const Term margin = m_solver.number(0.001);
    if (!m_bounds[a].isApproximate && !m_bounds[b].isApproximate)
        return;
    const Term areApart = a + margin <= b || b + margin <= a;
    areRounded ? m_solver.preferForRounding(areApart) : m_solver.prefer(areApart);
}

Term Numbers::atMost(const Term& a, const Term& b) {
    const std::vector<double>& left = m_bounds[a].values;
    const std::vector<double>& right = m_bounds[b].values;
    if (!left.empty() && !right.empty() && (left.back() <= right.front() || right.back() < left.front()))
        return m_solver.truth(left.back() <= right.front());
    keepOrder(a, b);
    preferApart(a, b, !m_isIdeal);
    return a <= b;
}

Term Numbers::equal(const Term& a, const Term& b) {
    keepOrder(a, b);
    preferApart(a, b, !m_isIdeal);
    return same(a, b);
}

Term Numbers::staysWithin(const Term& a, double size) {
    return m_bounds[a].size <= size ? m_solver.truth(true) : isWithin(a, size);
}

Term Numbers::secondsOf(const Term& milliseconds) {
    return calculate(Operator::Divide, bounded(milliseconds, largestWhole), m_solver.number(1000));
}

Term Numbers::millisecondsOf(const Term& seconds) {
    const auto exactly = [&](double value) { return m_solver.number(static_cast<double>(toMilliseconds(value))); };
    if (const auto known = caseByCase(seconds, exactly))
        return *known;
    // Clocks are whole, so floor(x) <= clock is the same as x - 1 < clock, which spares the solver whole numbers.
    const Term unfloored = seconds * m_solver.number(1000) - m_solver.number(0.499999);
    m_bounds[unfloored].isApproximate = true;
    return select(exactly(infinity) < unfloored, exactly(infinity), unfloored);
}

Term Numbers::isDue(const Term& due, const Term& now) {
    preferApart(due, now, false);
    return due <= now;
}

} // namespace sandtable::proof
