#include "analysis/valuation.h"

#include "compiler/arithmetic.h"

#include <algorithm>
#include <bit>

namespace sandtable::proof {
namespace {

constexpr double notKnown = std::numeric_limits<double>::quiet_NaN();
constexpr int termsInWord = 64;

Interval point(double value) {
    return {value, value};
}

Interval truthOf(bool isSure, bool isPossible) {
    return {isSure ? 1.0 : 0.0, isPossible ? 1.0 : 0.0};
}

/// Z3 counts the numbers that are not ordinary in another way, so there its arithmetic is not that of doubles.
bool isOrdinary(Interval value) {
    return std::abs(value.low) < largestOrdinary && std::abs(value.high) < largestOrdinary;
}

/// It may say no of a product that is exact.
bool multipliesExactly(double a, double b) {
    constexpr int digits = std::numeric_limits<double>::digits;
    const auto digitsOf = [](double value) {
        return digits - std::countr_zero(std::bit_cast<std::uint64_t>(value) | std::uint64_t(1) << (digits - 1));
    };
    return a == 0 || b == 0 ||
           (std::isnormal(a * b) && (digitsOf(a) == 1 || digitsOf(b) == 1 || digitsOf(a) + digitsOf(b) <= digits));
}

/// Holds the exact result of two doubles.
Interval enclosure(Code code, double a, double b) {
    if (code == Code::Subtract)
        return enclosure(Code::Add, a, -b);
    const double result = code == Code::Add ? a + b : code == Code::Multiply ? a * b : a / b;
    const bool isExact = code == Code::Add        ? result - a == b && result - b == a
                         : code == Code::Multiply ? multipliesExactly(a, b)
                                                  : multipliesExactly(result, b) && result * b == a;
    return isExact ? point(result) : Interval{std::nextafter(result, -HUGE_VAL), std::nextafter(result, HUGE_VAL)};
}

Interval calculated(Code code, Interval a, Interval b) {
    if (!isOrdinary(a) || !isOrdinary(b) || (code == Code::Divide && b.low <= 0 && b.high >= 0))
        return point(notKnown);
    Interval all = enclosure(code, a.low, b.low);
    if (a.low != a.high || b.low != b.high)
        for (const Interval corner :
             {enclosure(code, a.low, b.high), enclosure(code, a.high, b.low), enclosure(code, a.high, b.high)})
            all = {std::min(all.low, corner.low), std::max(all.high, corner.high)};
    return isOrdinary(all) ? all : point(notKnown);
}

} // namespace

void Valuation::catchUp() {
    for (std::size_t id = m_values.size(); id < m_terms.size(); ++id) {
        const Message& made = m_terms[id];
        m_values.push_back(evaluate(made));
        m_latestUse.push_back(noUse);
        for (int position = 0; position < 3; ++position)
            m_useBefore.push_back(position < operandCount(made.code)
                                      ? std::exchange(m_latestUse[operandOf(made, position)], Use(3 * id + position))
                                      : noUse);
    }
    m_marked.resize(m_values.size() / termsInWord + 1);
}

void Valuation::forget(std::size_t kept) {
    for (; m_values.size() > kept; m_values.pop_back()) {
        const std::size_t id = m_values.size() - 1;
        for (int position = operandCount(m_terms[id].code) - 1; position >= 0; --position)
            m_latestUse[operandOf(m_terms[id], position)] = m_useBefore[3 * id + position];
    }
    m_latestUse.resize(m_values.size());
    m_useBefore.resize(3 * m_values.size());
}

void Valuation::markUsersOf(int term) {
    for (Use use = m_latestUse[term]; use != noUse; use = m_useBefore[use]) {
        const auto user = static_cast<std::size_t>(use / 3);
        m_marked[user / termsInWord] |= std::uint64_t(1) << user % termsInWord;
        m_lastMarked = std::max(m_lastMarked, user / termsInWord);
    }
}

/// A term is made after its operands, so in the order of making each is worked out once at most.
void Valuation::set(int unknown, double value) {
    m_values[unknown] = point(value);
    m_lastMarked = 0;
    markUsersOf(unknown);
    for (std::size_t word = unknown / termsInWord; word <= m_lastMarked; ++word) {
        while (m_marked[word] != 0) {
            const int id = static_cast<int>(word) * termsInWord + std::countr_zero(m_marked[word]);
            m_marked[word] &= m_marked[word] - 1;
            if (const Interval fresh = evaluate(m_terms[id]); std::exchange(m_values[id], fresh) != fresh)
                markUsersOf(id);
        }
    }
}

double Valuation::operator[](int term) const {
    return engine::orZero(m_values[term].low);
}

Interval Valuation::evaluate(const Message& made) const {
    if (operandCount(made.code) == 0)
        return point(made.number);
    const Interval a = m_values[made.a];
    const Interval b = m_values[made.b];
    switch (made.code) {
    case Code::Not: return {1 - a.high, 1 - a.low};
    case Code::And: return {std::min(a.low, b.low), std::min(a.high, b.high)};
    case Code::Or: return {std::max(a.low, b.low), std::max(a.high, b.high)};
    // No comparison with NaN holds, which leaves these two open.
    case Code::AtMost: return truthOf(a.high <= b.low, !(a.low > b.high));
    case Code::Equal: return truthOf(a.low == b.high && a.high == b.low, !(a.low > b.high || b.low > a.high));
    case Code::Select: return a.low == 1 ? b : a.high == 0 ? m_values[made.c] : point(notKnown);
    case Code::Negate: return {-a.high, -a.low};
    case Code::Floor: return {std::floor(a.low), std::floor(a.high)};
    case Code::Add:
    case Code::Subtract:
    case Code::Multiply:
    case Code::Divide: return calculated(made.code, a, b);
    case Code::Result:
        return point(engine::orZero(made.c == squareRoot
                                        ? std::sqrt(a.low)
                                        : engine::calculate(static_cast<expr::Operator>(made.c), a.low, b.low)));
    default: return point(0);
    }
}

} // namespace sandtable::proof
