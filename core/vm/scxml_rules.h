#pragma once

#include "vm/runner.h"

namespace sandtable::engine {

/// Decides as W3C SCXML does (its appendix D): the innermost transition first, one event at a time, and on until
/// nothing is enabled. It works on the agent that its runner is bound to.
class ScxmlRules {
public:
    explicit ScxmlRules(Runner& runner);

    void start();
    void think();
    void force(int transition);

    /// Raises, delays or cancels an event.
    void queue(ir::Service service, int event, Arguments values);

private:
    void prepare();
    void conclude();
    Memory memory() const {
        return {m_interpreter.areas[Operand::Slot], static_cast<std::size_t>(m_program.memorySize)};
    }
    bool hasEnded() const { return engine::hasEnded(m_program, memory()); }
    void stop(Runaway why);

    void runToCompletion();
    int takeEvent();
    void select(int event);
    int firstEnabled(int state, int event);
    bool matches(const TransitionCode& transition, int event) const;
    void choose(int transition);
    void microstep();
    void explainTheRest();

    Runner& m_runner;
    Interpreter& m_interpreter;
    const Program& m_program;
    std::uint64_t m_think = 0;
    Milliseconds m_instant = 0; ///< When the external event in hand was due. Delays count from there.
    int m_steps = 0;            ///< Taken at that instant.
    bool m_hasFailed = false;
    /// Events, each followed by its values. It is emptied before the next external event is looked at.
    std::vector<Value> m_internal;
    std::size_t m_taken = 0;
    std::vector<int> m_chosen;
    std::uint64_t m_selection = 0;
    std::vector<std::uint64_t> m_visitedIn;   ///< By state: the selection that last looked at it.
    std::vector<std::uint64_t> m_explainedIn; ///< By transition: the think that last told the observer of it.
};

} // namespace sandtable::engine
