#pragma once

#include "vm/code.h"
#include "vm/host.h"
#include "vm/memory.h"

namespace sandtable::engine {

/// Runs bytecode for one agent at one moment. It allocates only when it is made. Its data is for the handlers too.
class Interpreter {
public:
    explicit Interpreter(const Program& program);
    Interpreter(const Interpreter&) = delete;

    /// Begins a think: all answers are forgotten. Without a host it is a look from outside, which draws no random
    /// numbers and changes nothing.
    void bind(Value* memory, Senses& ofAgent, Host* ofThink, Milliseconds time) {
        areas[Operand::Slot] = memory;
        senses = &ofAgent;
        host = ofThink;
        now = time;
        ++think;
    }

    void load(Code& code) {
        areas[Operand::Register] = code.registers.data();
        returns = code.returns.data();
    }
    /// Of the code that is loaded.
    void run(const Operation* next) {
        at(Bytecode::now) = Value::ofNumber(static_cast<double>(now));
        // A think often begins with this, which is hard to foresee. So the processor should learn of it early.
        if (next->code == Opcode::Switch && next->a.area == Operand::Slot)
            next = switchOn(areas[Operand::Slot][next->a.index], next);
        while (next)
            next = next->run(next, *this);
    }
    /// Gives the function's result, if it has one. An observer may call it in the middle of other code.
    Value call(Code& code, const Bytecode::Entry& entry, Arguments arguments = {});

    /// Runs a Switch. Two states often begin with the same kind of operation. A branch of its own for each of the first
    /// few lets the processor tell them apart, and so foresee what their conditions will give.
    template <int first = 0>
    const Operation* switchOn(Value value, const Operation* op) {
        const auto position = static_cast<unsigned>(value.index() - op->subject);
        if constexpr (first < Operation::shortestTable)
            return position == first ? op->table[first]->run(op->table[first], *this) : switchOn<first + 1>(value, op);
        const Operation* arm = position < static_cast<unsigned>(op->b.index) ? op->table[position] : op->target;
        return arm->run(arm, *this);
    }

    Value& at(Operand operand) const { return areas[operand.area][operand.index]; }

    const Program& program;
    std::array<Value*, 3> areas{};
    const Operation** returns = nullptr; ///< The latest.
    Senses* senses = nullptr;
    Host* host = nullptr;
    Milliseconds now = 0;
    std::uint64_t think = 0;
    std::vector<std::uint64_t> answeredIn; ///< By question: the think.
    bool neededChance = false;             ///< Whether a look from outside has come to a random number,
    bool lacksValue = false;               ///< or to that or any other value that is not known.
    /// For the marks and services that the runner takes care of.
    std::function<Value(const Operation&, Arguments)> delegate;

private:
    std::vector<Value> m_answers;
};

} // namespace sandtable::engine
