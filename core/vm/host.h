#pragma once

#include "compiler/program.h"

namespace sandtable::engine {

using Arguments = std::span<const Value>;

/// A value, or nothing. Unlike std::optional it fits a register, which makes a think a tenth quicker.
class Answer {
public:
    Answer(Value value) : m_value(value) {}
    Answer(std::nullopt_t /*nothing*/) {}

    bool has_value() const { return m_value != nothing; }
    Value operator*() const { return m_value; }

private:
    /// A signalling NaN, also as a coordinate.
    static constexpr Value nothing{0x7ff7'ffff'7fbf'ffff};

    Value m_value = nothing;
};

/// How a machine with `scxml` rules can get out of hand.
enum class Runaway { EndlessSteps, FullQueue };

QString explain(Runaway why);

/// What reading a machine's expressions needs from outside. None of it may change anything.
class Senses {
public:
    virtual ~Senses() = default;

    /// The value of an input; nothing has its `preview` worked out instead.
    virtual Answer input(int index) = 0;
    virtual Value sense(const Instruction& call, Arguments arguments) = 0;
    /// Where a unit or an army is.
    virtual Value locate(expr::Type type, Value thing) = 0;
    virtual Value shared(int variable) = 0;
    /// For a rule's `each`: a group's members, counted from 0, and then the missing unit. A host that does not look
    /// inside groups has only empty ones.
    virtual Value member(Value /*group*/, int /*index*/) { return {}; }
};

/// Everything that a running machine asks of the game, the simulated world or the dry run.
class Host : public Senses {
public:
    /// In [0, 1).
    virtual double random() = 0;
    /// One of the machine's own actions. Returns whether its `preview` is to run.
    virtual bool act(int action, Arguments arguments) = 0;
    virtual void order(const Instruction& call, Arguments arguments) = 0;
    /// Reading must give the old value until the think is over.
    virtual void share(int variable, Value value) = 0;

    virtual void entered(int /*state*/) {}
    virtual void left(int /*state*/) {}
    virtual void fired(int /*transition*/) {}
    virtual void ignored(int /*event*/) {}
    /// The machine has sent itself an event that was already waiting for the next think, in which it counts once.
    virtual void repeated(int /*event*/) {}
    /// Also for any other arithmetic that has no answer, such as infinity minus infinity.
    virtual void dividedByZero() {}
    /// The machine has ended with an error.
    virtual void stopped(Runaway /*why*/) {}
};

} // namespace sandtable::engine
