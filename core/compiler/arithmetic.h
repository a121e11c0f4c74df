#pragma once

#include "expr/syntax.h"

#include <cmath>
#include <limits>
#include <stdexcept>

/// A machine's arithmetic is that of IEEE doubles, except that what has no answer gives 0 and not NaN.
namespace sandtable::engine {

/// Of + - * / or %. NaN if there is no answer: for a divisor of 0, infinity minus infinity, and the like.
inline double calculate(expr::Operator operation, double a, double b) {
    constexpr double noAnswer = std::numeric_limits<double>::quiet_NaN();
    switch (operation) {
    case expr::Operator::Add: return a + b;
    case expr::Operator::Subtract: return a - b;
    case expr::Operator::Multiply: return a * b;
    case expr::Operator::Divide: return b == 0 ? noAnswer : a / b;
    // The remainder is spelt out, and not fmod, so that every export can compute the very same bits.
    case expr::Operator::Modulo: return b == 0 ? noAnswer : a - std::floor(a / b) * b;
    default: throw std::logic_error("this operator does not calculate with two numbers");
    }
}

inline double orZero(double result) {
    return std::isnan(result) ? 0 : result;
}

} // namespace sandtable::engine
