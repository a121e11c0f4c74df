#include "analysis/local_search.h"

#include "analysis/allowance.h"
#include "base/lists.h"
#include "expr/syntax.h"

#include <cmath>

namespace sandtable::proof {
namespace {

std::optional<Code> codeOfResult(int operation) {
    if (operation == squareRoot)
        return std::nullopt;
    switch (static_cast<expr::Operator>(operation)) {
    case expr::Operator::Add: return Code::Add;
    case expr::Operator::Subtract: return Code::Subtract;
    case expr::Operator::Multiply: return Code::Multiply;
    case expr::Operator::Divide: return Code::Divide;
    default: return std::nullopt;
    }
}

} // namespace

/// What earlier goals have changed is mostly a good start, but it can also be in the way.
bool LocalSearch::satisfy(std::span<const int> required, int goal, const Allowance& allowance) {
    // So an answer does not depend on the machines that were checked before.
    m_random = Random::stream(goal, 0);
    m_values.catchUp();
    if (satisfyFromHere(required, goal, allowance))
        return true;
    if (m_beforeAllGoals.empty())
        return false;
    restore(m_beforeAllGoals);
    return satisfyFromHere(required, goal, allowance);
}

/// What is required is mended first and stays so, since the next question will need it too.
bool LocalSearch::satisfyFromHere(std::span<const int> required, int goal, const Allowance& allowance) {
    if (!mend(required, std::nullopt, allowance))
        return false;
    m_beforeGoal.clear();
    if (!m_values.isSurely(goal, 1) && !mend(required, goal, allowance)) {
        restore(m_beforeGoal);
        return false;
    }
    m_beforeAllGoals.merge(m_beforeGoal);
    return true;
}

/// Goes round the terms until all hold. It is a setback if one needs another move after its first.
bool LocalSearch::mend(std::span<const int> required, std::optional<int> goal, const Allowance& allowance) {
    constexpr int mostSetbacks = 30;
    m_setbacks = 0;
    QSet<int> tried;
    bool hasMoved = false;
    const auto makeHold = [&](int term) {
        for (; !m_values.isSurely(term, 1); hasMoved = true) {
            if (tried.contains(term) && ++m_setbacks > mostSetbacks)
                return false;
            allowance.requireTime();
            tried.insert(term);
            move({term, 1});
        }
        return true;
    };
    do {
        hasMoved = false;
        if (goal && !makeHold(*goal))
            return false;
        for (const int term : required)
            if (!m_values.isSurely(term, 1) && !makeHold(term))
                return false;
    } while (hasMoved);
    return true;
}

void LocalSearch::move(Wish wish) {
    while (operandCount(m_terms[wish.term].code) > 0) {
        const std::optional<Wish> inner = ofOperand(wish);
        if (!inner || std::isnan(inner->value))
            return;
        wish = *inner;
    }
    const Code code = m_terms[wish.term].code;
    if (!makesUnknown(code))
        return;
    const double old = m_values[wish.term];
    if (code == Code::AnyWhole)
        wish.value = wish.value > old ? std::ceil(wish.value) : std::floor(wish.value);
    m_beforeGoal.try_emplace(wish.term, old);
    // A table would show a negative zero.
    set(wish.term, wish.value + 0.0);
}

void LocalSearch::set(int unknown, double value) {
    m_inExample.try_emplace(unknown, m_values[unknown]);
    m_values.set(unknown, value);
}

std::optional<LocalSearch::Wish> LocalSearch::ofOperand(Wish wish) {
    const Message& made = m_terms[wish.term];
    switch (made.code) {
    case Code::Not: return Wish{made.a, 1 - wish.value};
    case Code::And:
    case Code::Or:
        if (m_values.isSurely(made.a, wish.value))
            return Wish{made.b, wish.value};
        return Wish{m_values.isSurely(made.b, wish.value) || oneIn(2) ? made.a : made.b, wish.value};
    case Code::AtMost:
    case Code::Equal: return ofComparison(made, wish.value != 0);
    case Code::Select: {
        const int chosen = m_values[made.a] != 0 ? made.b : made.c;
        return isConstant(chosen) || oneIn(3) ? Wish{made.a, 1 - m_values[made.a]} : Wish{chosen, wish.value};
    }
    case Code::Negate: return Wish{made.a, -wish.value};
    case Code::Floor:
        return Wish{made.a, wish.value > m_values[wish.term] ? std::ceil(wish.value) : std::floor(wish.value)};
    case Code::Add:
    case Code::Subtract:
    case Code::Multiply:
    case Code::Divide: return ofArithmetic(made.code, made, wish.value);
    case Code::Result:
        if (const std::optional<Code> code = codeOfResult(made.c))
            return ofArithmetic(*code, made, wish.value);
        return std::nullopt;
    default: return std::nullopt;
    }
}

bool LocalSearch::picksFirst(const Message& made) {
    return isConstant(made.b) || (!isConstant(made.a) && oneIn(2));
}

std::optional<LocalSearch::Wish> LocalSearch::ofComparison(const Message& made, bool holds) {
    const bool isFirst = picksFirst(made);
    const int term = isFirst ? made.a : made.b;
    const double other = m_values[isFirst ? made.b : made.a];
    if (makesTruth(m_terms[term].code))
        return Wish{term, holds ? other : 1 - other};
    if (made.code == Code::Equal)
        return Wish{term,
                    holds ? other : beyond(other, (other == 0 && m_terms[term].code == Code::AnyWhole) || oneIn(2))};
    // A value on the very edge may be on the wrong side of it after rounding.
    return Wish{term, holds && (m_setbacks < 4 || oneIn(2)) ? other : beyond(other, isFirst != holds)};
}

/// The next whole number at first, as that is plainest. Later it may be nearer or farther.
double LocalSearch::beyond(double value, bool isAbove) {
    if (m_setbacks < 4 || oneIn(2))
        return isAbove ? std::floor(value) + 1 : std::ceil(value) - 1;
    const double step = std::ldexp(1.0, static_cast<int>(m_random.bits() % 12) - 6);
    return isAbove ? value + step : value - step;
}

std::optional<LocalSearch::Wish> LocalSearch::ofArithmetic(Code code, const Message& made, double value) {
    const bool isFirst = picksFirst(made);
    const int term = isFirst ? made.a : made.b;
    const double other = m_values[isFirst ? made.b : made.a];
    if (code == Code::Add)
        return Wish{term, value - other};
    if (code == Code::Subtract)
        return Wish{term, isFirst ? value + other : other - value};
    if (other == 0)
        return Wish{isFirst ? made.b : made.a, 1};
    return Wish{term, code == Code::Multiply ? value / other : isFirst ? value * other : other / value};
}

void LocalSearch::restore(Changes& changes) {
    for (const auto& [unknown, value] : std::exchange(changes, {}))
        set(unknown, value);
}

void LocalSearch::simplifyExample(std::span<const int> required, int goal, const Allowance& allowance) {
    const auto holds = [this](int term) { return m_values.isSurely(term, 1); };
    for (int term = 0; term < countOf(m_terms); ++term) {
        const double odd = makesUnknown(m_terms[term].code) ? valueInExample(term) : 0;
        if (odd == 0 || allowance.isOutOfTime())
            continue;
        for (const double plain : {0.0, 1.0, std::round(odd) + 0.0, odd}) {
            m_values.set(term, plain);
            if (plain == odd || (holds(goal) && std::ranges::all_of(required, holds)))
                break;
        }
    }
}

double LocalSearch::valueInExample(int term) {
    m_values.catchUp();
    for (const auto& [unknown, value] : m_inExample)
        m_values.set(unknown, value);
    m_inExample.clear();
    return m_values[term];
}

void LocalSearch::forget(std::size_t kept) {
    m_values.forget(kept);
    for (Changes* changes : {&m_inExample, &m_beforeGoal, &m_beforeAllGoals})
        changes->erase(changes->lower_bound(static_cast<int>(kept)), changes->end());
}

} // namespace sandtable::proof
