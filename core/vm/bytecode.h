#pragma once

#include "compiler/ir/by_role.h"

namespace sandtable::engine {

/// The comments name an instruction's fields. A jump goes to `target`, and a test jumps if its result is `flag`.
enum class Opcode : std::uint8_t {
    Move, ///< To a, from b. The others that give a value also put it in a.
    Jump,
    Loop,   ///< Jumps back.
    Switch, ///< On a: by `table`, for `b.index` values from `subject` on; or else to `target`.
    Call,
    Return,
    Test,        ///< a is true
    TestSame,    ///< a and b have the same bits
    TestEqual,   ///< a == b
    TestLess,    ///< a < b
    TestAtMost,  ///< a <= b
    TestElapsed, ///< the time b has passed since a
    Add,         ///< Of b and c, as are the next six.
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Min,
    Max,
    Between, ///< Of the arguments from b on.
    Negate,  ///< Of b, as are the next eight.
    Sqrt,
    Sine,
    XOf,
    YOf,
    Floor,
    Abs,
    Milliseconds,
    Seconds,
    PointAt,  ///< Of b and c.
    Load,     ///< From the array b, at c.
    Store,    ///< To the array a, at b, from c.
    Recall,   ///< Jumps if the question `subject` has been answered.
    Remember, ///< The question `subject` has been answered.
    Member,   ///< The next of the group b, which c counts through; jumps after the last.
    Spot,     ///< The same for spots.
    // The services and marks of the IR, with `subject`, and `count` arguments from b on.
    Input,     ///< Jumps if the host has an answer.
    InputOnce, ///< Recall, Input and Remember in one, for an input without a preview.
    TestInput, ///< For a truth value, or else goes on to its preview. Jumps to `target`, or else to `other`.
    Sense,
    TestSense,
    Locate,
    Shared,
    Draw,
    Act, ///< Tests whether the preview is to run.
    Order,
    Share,
    Holders,
    Claim,
    Release,
    Queue, ///< `flag` is the Service.
    Entered,
    Left,
    Fired,
    Mark, ///< `flag` is any other Mark.
};

/// Where a value is: in a register, in the agent's memory, or among the answers of this think.
struct Operand {
    enum Area : std::uint8_t { Register, Slot, Answer };

    Area area = Register;
    int index = 0;
};

class Interpreter;

struct Operation {
    /// Does its work and goes on with the next. Gives where to go on after a loop or a return, or null at the end.
    using Handler = const Operation* (*)(const Operation* self, Interpreter& interpreter);
    static constexpr int shortestTable = 6;

    Opcode code;
    std::uint8_t flag = 0;
    std::uint16_t count = 0;
    int subject = 0;
    Operand a;
    Operand b;
    union {
        Operand c{};
        const Instruction* node; ///< Of the program, for a sensor or an order.
        const Operation* other;
        const Operation* const* table;
    };
    const Operation* target = nullptr;
    Handler run = nullptr;
};

Operation::Handler handlerOf(const Operation& operation);

/// A module, for the interpreter. The IR has no recursion, so every variable has a register of its own.
struct Bytecode {
    /// Holds the time of the think.
    static constexpr Operand now{Operand::Register, 0};

    struct Entry {
        const Operation* first = nullptr;
        int parameter = 0; ///< A register, as is the next. Further parameters follow the first.
        int result = 0;
    };

    Bytecode() = default;
    Bytecode(Bytecode&&) = default;

    /// In pages, which never move. A function lies within one.
    std::vector<std::vector<Operation>> operations;
    std::vector<std::vector<const Operation*>> tables;
    std::vector<Value> registers; ///< As they begin: variables, constants and intermediate results.
    std::size_t deepestCall = 0;
    ir::ByRole<Entry> entries;
};

} // namespace sandtable::engine
