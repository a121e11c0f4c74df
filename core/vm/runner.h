#pragma once

#include "vm/evaluator.h"
#include "vm/observer.h"

#include <QSet>

namespace sandtable::engine {

class ScxmlRules;

/// Whether it is a rule, and not the last: a priority state needs that one to fall back on.
bool canMute(const Program& program, int state);

/// Runs a program's code. It keeps nothing between calls, so one runner serves every agent of a machine. It allocates
/// when it is made, and when it is first used for debugging.
class Runner {
public:
    explicit Runner(const Program& program);
    ~Runner();

    /// An observer is told how it decides.
    void start(Memory memory, Host& host, Milliseconds now, Observer* observer = nullptr);
    void think(Memory memory, Host& host, Milliseconds now, Observer* observer = nullptr) {
        if (observer || !m_quickThink) [[unlikely]] {
            thinkForDebugging(memory, host, now, observer);
            return;
        }
        m_evaluator.interpreter().bind(memory.data(), host, &host, now);
        m_evaluator.interpreter().run(m_quickThink);
        if (!m_arrivals.empty())
            reportIgnored();
    }

    /// Fires a transition now, whatever it waits for. Its source must be active.
    void force(Memory memory, Host& host, Milliseconds now, int transition, Observer* observer = nullptr);
    /// A muted rule does not compete, for any agent. One that cannot be muted stays as it is.
    void setMuted(int rule, bool isMuted);

    /// For memory from before an edit, in which no state is active yet: makes these active again, and sets the timers
    /// and default insides that they lack. Runs no statement, but to start a task that a state has gained or to leave
    /// one whose claim is taken. False if they cannot all stay active together.
    bool carryOver(Memory memory, Host& host, Milliseconds now, std::span<const int> states);
    /// Only its first half, which runs nothing. Where agents share claims, all need this before any is carried over.
    bool revive(Memory memory, Host& host, Milliseconds now, std::span<const int> states);

private:
    /// Has its own way to decide, but leaves, enters and acts by the runner's code.
    friend class ScxmlRules;

    /// Binds the interpreter, and tells any observer.
    void begin(Memory memory, Host& host, Milliseconds now, Observer* observer);
    /// Calls a function of the code for debugging.
    Value step(ir::Role role, int subject = none, Value argument = {});
    void thinkForDebugging(Memory memory, Host& host, Milliseconds now, Observer* observer);
    void reportIgnored();
    Value onMark(ir::Mark mark, int subject, Arguments values);
    void log(ir::Mark mark, int subject, Arguments values);
    void explain(ir::Mark mark, int subject, Arguments values);

    struct Arrival {
        int event;
        bool isUsed = false;
    };

    const Program& m_program;
    Evaluator m_evaluator;
    Code m_code;
    const Operation* m_quickThink = nullptr; ///< In m_code, unless a rule is muted.
    Code m_debugCode;
    Observer* m_observer = nullptr;
    std::vector<Arrival> m_arrivals;
    QSet<int> m_muted;
    std::unique_ptr<ScxmlRules> m_scxml; ///< Null under `game` rules.
};

} // namespace sandtable::engine
