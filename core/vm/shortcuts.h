#pragma once

#include "compiler/program.h"

namespace sandtable::engine {

/// Thinks that are worked out in advance. While only plain states without timers are active and no event waits, all
/// that a think can do is known: it is a few comparisons, and then one of a few lists of effects.
struct Shortcuts {
    /// A position in `tests`, or else the complement of one in `effects`.
    using Link = int;

    /// Whether a number lies in a closed range. A truth is read as a number too, since false has the bits of 0.
    struct Test {
        enum class Source { Input, Slot, Code };

        Source source = Source::Code;
        int index = none;
        double low = 0;
        double high = 0;
        std::array<Link, 2> next{}; ///< Outside the range, and within it.
    };

    struct Effect {
        enum class Kind {
            End,
            Action, ///< One without arguments.
            Fired,
            Left,
            Entered,
            Statement,
            Take, ///< Leaves a transition and the rest of the think to the general rules.
        };

        Kind kind = Kind::End;
        int index = none;
    };

    struct Start {
        /// What the first value of the memory must be. Where there is no shortcut, these bits are of another width
        /// than the start is listed under, so that no memory has them.
        std::uint64_t bits = 0;
        Link first = 0;
    };

    explicit Shortcuts(const Program& program);

    std::array<Start, 65> starts; ///< By the width of those bits, which is one more than the active leaf.
    std::vector<Test> tests;
    std::vector<Effect> effects;
};

} // namespace sandtable::engine
