#pragma once

#include "engine/evaluator.h"

namespace sandtable::engine {

/// Runs a program by the `game` rules (docs/how-machines-run.md). It keeps nothing between calls, so one runner
/// serves every agent of a machine, and it allocates only when it is made.
class Runner {
public:
    explicit Runner(const Program& program);

    void start(Memory memory, Host& host, Milliseconds now);
    void think(Memory memory, Host& host, Milliseconds now);

    // The steps of walkEntry().
    void enter(int state);
    void begin(int state);
    void restore(int history);

private:
    /// A transition, or else a switch to a rule.
    struct Chosen {
        int transition = none;
        int rule = none;
    };
    enum class Visibility : std::uint8_t { Absent, Visible, Used };

    void bind(Memory memory, Host& host, Milliseconds now);
    bool isActive(int state) const { return testBit(m_memory, state); }
    int activeChild(int state) const;
    bool isDone(int state) const;
    bool hasElapsed(int sinceSlot, int duration);

    void sense();
    void decide(int state);
    bool isEnabled(const TransitionCode& transition);
    int pick(int priority, int current);
    int unspentRule(int priority);

    void fire(const Chosen& chosen);
    void take(int transition);
    void settleChoices();
    void leaveInside(int state);
    void leave(int state);
    void remember(int state);
    void fill(int state);
    void resume(int state, int history);
    void reportDone(int final);

    void act();
    void run(Range statements);
    void call(const Instruction& statement);

    const Program& m_program;
    Evaluator m_evaluator;
    Memory m_memory;
    Host* m_host = nullptr;
    Milliseconds m_now = 0;
    std::uint64_t m_think = 0;
    bool m_isBusy = false; ///< Whether the rule that unspentRule() last gave is busy.
    int m_activeChoices = 0;
    std::vector<std::uint64_t> m_enteredIn; ///< By state: the think that last entered it.
    std::vector<Visibility> m_events;
    std::vector<Chosen> m_chosen;
};

} // namespace sandtable::engine
