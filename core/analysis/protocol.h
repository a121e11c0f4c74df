#pragma once

#include <cstdint>

/// What the checker sends to the program `sandtable-solver`. Both are built together, so the bytes of a message are
/// its format.
namespace sandtable::proof {

enum class Code : std::int32_t {
    // Each of these makes a term. Terms are numbered from 0 in the order in which they are made.
    Truth,
    Number, ///< Exactly that double. Infinity is 2^1024, the first number that is too large for one.
    AnyTruth,
    AnyNumber,
    AnyWhole,
    Rounded, ///< An unknown number that stands for the double nearest to `a`.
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
    Evaluate, ///< In the example that Check last found.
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
