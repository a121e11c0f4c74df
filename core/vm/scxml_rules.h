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

    /// Puts an event in the internal queue, which is emptied before the next external event is looked at.
    void raise(int event, Arguments values);
    /// Runs a statement that delays or cancels a send.
    void schedule(const Instruction& statement);

private:
    void prepare();
    void conclude();
    bool hasEnded() const { return testBit(m_runner.m_memory, m_program.finishedBit); }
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
    const Program& m_program;
    Milliseconds m_instant = 0; ///< When the external event in hand was due. Delays count from there.
    int m_steps = 0;            ///< Taken at that instant.
    bool m_hasFailed = false;
    std::vector<Value> m_internal; ///< Events, each followed by its values.
    std::size_t m_taken = 0;
    std::vector<int> m_chosen;
    std::uint64_t m_selection = 0;
    std::vector<std::uint64_t> m_visitedIn;   ///< By state: the selection that last looked at it.
    std::vector<std::uint64_t> m_explainedIn; ///< By transition: the think that last told the observer of it.
};

} // namespace sandtable::engine
