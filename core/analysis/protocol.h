#pragma once

#include <cstdint>

/// What the checker sends to the program `sandtable-solver`. Both are built together, so the bytes of a message are
/// its format.
namespace sandtable::proof {

/// Z3 is slow with long numbers, so the doubles beyond this one, up to infinity, count on from it in steps of 1. They
/// keep their order and stay whole, and none comes out larger than it is.
inline constexpr double largestOrdinary = 0x1p60;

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

    Push,
    Pop,
    Require,
    // Each of these is answered with one double.
    Check,    ///< 1 if all that is required can hold, 0 if it cannot, NaN if that is too hard to say.
    Find,     ///< The same, and keeps an example.
    Evaluate, ///< In the example that was last found.
};

struct Message {
    Code code = Code::Truth;
    std::int32_t a = 0; ///< A term, as are the next two.
    std::int32_t b = 0;
    std::int32_t c = 0;
    double number = 0;

    bool operator==(const Message&) const = default;
};

} // namespace sandtable::proof
