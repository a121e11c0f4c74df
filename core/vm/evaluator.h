#pragma once

#include "vm/host.h"
#include "vm/memory.h"

namespace sandtable::engine {

/// Works out expressions for one agent at one moment. It allocates only when it is made.
class Evaluator {
public:
    explicit Evaluator(const Program& program);

    /// Begins a think: inputs and draws are forgotten.
    void bind(ConstMemory memory, Host& host, Milliseconds now) {
        bindForWatching(memory, host, now);
        m_host = &host;
    }
    /// Begins a look from outside, which draws no random numbers.
    void bindForWatching(ConstMemory memory, Senses& senses, Milliseconds now) {
        m_memory = memory;
        m_senses = &senses;
        m_host = nullptr;
        m_now = now;
        ++m_think;
    }

    Value value(const Instruction& node);
    Value value(int node) { return value(m_program.code[node]); }
    /// True for an absent condition.
    bool holds(int node) { return node == none || value(node).truth(); }
    /// 0 for an absent expression.
    double number(int node) { return node == none ? 0 : value(node).number(); }
    /// 0 in place of NaN, of which the host is told.
    double answered(double result);
    Value input(int index) { return input(index, *m_senses); }
    /// `senses` are those that are bound, by their own class.
    template <class AnySenses>
    Value input(int index, AnySenses& senses) {
        Held& held = m_inputs[index];
        if (held.think == m_think)
            return held.value;
        const std::optional<Value> given = senses.input(index);
        if (!given)
            return preview(index);
        held = {m_think, *given};
        return *given;
    }
    /// Nothing if the value depends on chance.
    std::optional<Value> watch(const Instruction& node);

    /// The same during a think, which it leaves as it is: only numbers that the think has drawn are known.
    std::optional<Value> recall(const Instruction& node);
    const Program& program() const { return m_program; }

    /// Room for a call's arguments: `tell` has two before an event's values.
    using Buffer = std::array<Value, limits::arguments + 2>;
    Arguments arguments(const Instruction& call, Buffer& buffer);
    void setActionArguments(Arguments arguments) { m_actionArguments = arguments; }
    /// While a rule competes for a member, its name means that one. `none` goes back to the rule's own.
    void setCandidate(int rule, Value member = {}) {
        m_candidateRule = rule;
        m_candidate = member;
    }

private:
    /// A value that holds for the rest of the think in which it was first needed.
    struct Held {
        std::uint64_t think = 0;
        Value value;
    };

    Value preview(int input);
    Value operation(const Instruction& node);
    Value arithmetic(expr::Operator operation, double a, double b);
    Value language(const Instruction& node);
    Value sensor(const Instruction& node);
    double draw(int site);

    const Program& m_program;
    ConstMemory m_memory;
    Senses* m_senses = nullptr;
    Host* m_host = nullptr;
    Milliseconds m_now = 0;
    std::uint64_t m_think = 0;
    bool m_neededChance = false;
    Arguments m_actionArguments;
    int m_candidateRule = none;
    Value m_candidate;
    std::vector<Held> m_inputs;
    std::vector<Held> m_sensors;
    std::vector<Held> m_draws;
};

} // namespace sandtable::engine
