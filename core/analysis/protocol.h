#pragma once

#include <array>
#include <cstdint>

/// What the checker sends to the program `sandtable-solver`. Both are built together, so the bytes of a message are
/// its format.
namespace sandtable::proof {

/// Z3 is slow with long numbers, so the doubles beyond this one, up to infinity, count on from it in steps of 1. They
/// keep their order and stay whole, and none comes out larger than it is.
inline constexpr double largestOrdinary = 0x1p60;

/// How the solver's program ends when it has reached its memory limit.
inline constexpr int outOfMemoryStatus = 3;

enum class Code : std::int32_t {
    // Each of these makes a term. Terms are numbered from 0 in the order in which they are made.
    Truth,
    Number, ///< Exactly that double, if it is ordinary.
    AnyTruth,
    AnyNumber,
    AnyWhole,
    Result,     ///< An unknown number that stands for what the engine makes of `a` and `b` with the operator `c`.
    Coordinate, ///< The x, or if `c` is 1 the y, of the position with the number `a`.
    Not,
    And,
    Or,
    Negate,
    Floor,
    Add,
    Subtract,
    Multiply,
    Divide,
    AtMost,
    Equal,
    Select,

    Limit,  ///< The solver may hold `number` bytes.
    Forget, ///< All terms but the first `a`.
    Push,
    Pop,
    Require,
    // Each of these is answered with one double.
    Check,    ///< 1 if `a` can hold with all that is required, 0 if it cannot, NaN if that is too hard to say.
    Find,     ///< The same, and keeps an example.
    Evaluate, ///< In the example that was last found.
};

/// In place of a Result's operator. It takes only `a`.
inline constexpr int squareRoot = -1;

struct Message {
    Code code = Code::Truth;
    std::int32_t a = 0; ///< A term, as are the next two.
    std::int32_t b = 0;
    std::int32_t c = 0;
    double number = 0;

    bool operator==(const Message&) const = default;
};

/// How many of `a`, `b` and `c` are terms that a term is made of.
constexpr int operandCount(Code code) {
    switch (code) {
    case Code::Coordinate:
    case Code::Not:
    case Code::Negate:
    case Code::Floor: return 1;
    case Code::Result:
    case Code::And:
    case Code::Or:
    case Code::Add:
    case Code::Subtract:
    case Code::Multiply:
    case Code::Divide:
    case Code::AtMost:
    case Code::Equal: return 2;
    case Code::Select: return 3;
    default: return 0;
    }
}

constexpr int operandOf(const Message& made, int position) {
    return std::array{made.a, made.b, made.c}[position];
}

constexpr bool makesUnknown(Code code) {
    return code == Code::AnyTruth || code == Code::AnyNumber || code == Code::AnyWhole;
}

constexpr bool makesTruth(Code code) {
    return code == Code::Truth || code == Code::AnyTruth || code == Code::Not || code == Code::And ||
           code == Code::Or || code == Code::AtMost || code == Code::Equal;
}

} // namespace sandtable::proof
