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
    /// The same for a list of spots.
    virtual Value spot(Value /*spots*/, int /*index*/) { return {}; }
    /// Of a position that is not missing. A host that does not look inside positions has them all in one place.
    virtual QPointF coordinatesOf(Value /*position*/) { return {}; }
    /// Positions with the same coordinates must be the same value.
    virtual Value positionAt(QPointF /*coordinates*/) { return {}; }
    /// How many other agents, in the scope of this state's claim, hold the value.
    virtual double holders(int /*state*/, Value /*claimed*/) { return 0; }

    // For explanations only; a host that cannot say gives nothing.
    /// Their names.
    virtual QStringList namesOfHolders(int /*state*/, Value /*claimed*/) { return {}; }
    /// Of a task that has failed: "no way to Field".
    virtual QString whyFailed(int /*task*/) { return {}; }
    /// Until this is called with null, the questions are not a think's. An answer that is not known sets the flag.
    virtual void beginLook(bool* /*lacksValue*/) {}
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
    /// The agent now holds a value that it did not, or no longer holds one. The state says of which type it is.
    virtual void claim(int /*state*/, Value /*claimed*/) {}
    virtual void release(int /*state*/, Value /*claimed*/) {}

    /// The actions and orders from one to the other are those that start a task. Its status is then an input, and an
    /// action cancels it: see TaskCode.
    virtual void taskBegins(int /*task*/) {}
    virtual void taskBegan(int /*task*/) {}
    virtual void judged(int /*state*/, bool /*hasSucceeded*/, Cause /*cause*/) {}
    virtual void entered(int /*state*/) {}
    virtual void left(int /*state*/) {}
    virtual void fired(int /*transition*/) {}
    /// Nothing has used it; of one with `keep`, in all the time that it waited.
    virtual void ignored(int /*event*/) {}
    /// An arrival of an event with `keep` has found its queue full.
    virtual void overflowed(int /*event*/) {}
    /// The machine has sent itself an event that was already waiting for the next think, in which it counts once.
    virtual void repeated(int /*event*/) {}
    /// Also for any other arithmetic that has no answer, such as infinity minus infinity.
    virtual void dividedByZero() {}
    /// The machine has ended with an error.
    virtual void stopped(Runaway /*why*/) {}
};

} // namespace sandtable::engine
