#pragma once

#include "vm/interpreter.h"

namespace sandtable::engine {

/// Works out single expressions for one agent, to show or explain them. It changes nothing.
class Evaluator {
public:
    explicit Evaluator(const Program& program) : m_interpreter(program) {}

    /// For value(), which draws from the host's random numbers.
    void bind(ConstMemory memory, Host& host, Milliseconds now);
    void bindForWatching(ConstMemory memory, Senses& senses, Milliseconds now);

    Value value(const Instruction& node);
    /// Nothing if the value depends on chance, or on an answer that the host does not know.
    std::optional<Value> watch(const Instruction& node);
    /// The same during a think, which it leaves as it is: only numbers that the think has drawn are known.
    std::optional<Value> recall(const Instruction& node);

    /// Whether the last of those two gave nothing for want of an answer.
    bool wasUnknown() const { return m_wasUnknown; }
    const Program& program() const { return m_interpreter.program; }
    /// A runner thinks with this, so that recall() knows the think's answers.
    Interpreter& interpreter() { return m_interpreter; }
    Senses& senses() const { return *m_interpreter.senses; }

    /// What the names of a rule's member, or of a function's parameters and a query's member, stand for.
    struct Locals {
        ir::Frame frame;
        std::vector<Value> values;
    };
    /// Gives those that held until now.
    Locals setLocals(Locals locals) { return std::exchange(m_locals, std::move(locals)); }
    /// While a rule competes for a member, its name means that one. `none` goes back to the rule's own.
    void setCandidate(int rule, Value member = {}) { m_locals = {{.competing = rule}, {member}}; }

private:
    Interpreter m_interpreter;
    Locals m_locals;
    bool m_wasUnknown = false;
};

} // namespace sandtable::engine
