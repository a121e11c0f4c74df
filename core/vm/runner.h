#pragma once

#include "vm/evaluator.h"
#include "vm/observer.h"
#include "vm/shortcuts.h"

namespace sandtable::engine {

class ScxmlRules;

/// Whether it is a rule, and not the last: a priority state needs that one to fall back on.
bool canMute(const Program& program, int state);

/// Runs a program (docs/how-machines-run.md). It keeps nothing between calls, so one runner
/// serves every agent of a machine, and it allocates only when it is made.
class Runner {
public:
    explicit Runner(const Program& program);
    ~Runner();

    void start(Memory memory, Host& host, Milliseconds now);
    void think(Memory memory, Host& host, Milliseconds now);
    /// The same for many thinks in a row: a host whose class is final is called directly.
    template <class AnyHost>
    void thinkInline(Memory memory, AnyHost& host, Milliseconds now);

    /// Fires a transition now, whatever it waits for. Its source must be active.
    void force(Memory memory, Host& host, Milliseconds now, int transition);

    /// A muted rule does not compete, for any agent. One that cannot be muted stays as it is.
    void setMuted(int rule, bool isMuted) { m_muted[rule] = isMuted && canMute(m_program, rule); }

    // The steps of walkEntry().
    void enter(int state);
    void begin(int state);
    void restore(int history);

private:
    /// Decides in its own way, but leaves, enters and acts through the runner.
    friend class ScxmlRules;

    /// A rule, and for which member if it has `each`.
    struct Pick {
        int rule = none;
        Value member;

        bool operator==(const Pick&) const = default;
    };
    struct Contest {
        Pick current;
        bool busy = false;
        Pick winner;
        double best = 0;
    };
    /// A transition, or else a switch to a rule.
    struct Chosen {
        int transition = none;
        Pick pick;
    };
    enum class Visibility : std::uint8_t { Absent, Visible, Used };

    void bind(Memory memory, Host& host, Milliseconds now, Observer* observer);
    void attach(Memory memory, Host& host, Milliseconds now);
    void thinkInFull(Memory memory, Host& host, Milliseconds now, Observer* observer);
    /// For an action, that is its preview.
    void perform(Shortcuts::Effect effect, Memory memory, Host& host, Milliseconds now);
    bool isActive(int state) const { return testBit(m_memory, state); }
    int activeChild(int state) const;
    bool isDone(int state) const;
    bool hasElapsed(int sinceSlot, int duration);

    void sense();
    void decide(int state);
    bool isEnabled(const TransitionCode& transition);
    Pick pick(int priority, Contest contest);
    void compete(Pick candidate, Contest& contest);
    Contest standing(int priority);

    void fire(const Chosen& chosen);
    void take(int transition);
    void settleChoices();
    void leaveInside(int state);
    void leave(int state);
    void remember(int state);
    void fill(int state);
    void beginRule(Pick pick);
    void resume(int state, int history);
    void reportDone(int final);

    void act();
    void run(Range statements);
    void call(const Instruction& statement);
    void send(int event, Arguments values = {});

    const Program& m_program;
    Shortcuts m_shortcuts;
    Evaluator m_evaluator;
    Memory m_memory;
    Host* m_host = nullptr;
    Observer* m_observer = nullptr;
    Milliseconds m_now = 0;
    std::uint64_t m_think = 0;

    int m_activeChoices = 0;
    std::vector<std::uint64_t> m_enteredIn; ///< By state: the think that last entered it.
    std::vector<Visibility> m_events;
    std::vector<Chosen> m_chosen;
    std::unique_ptr<ScxmlRules> m_scxml; ///< Null under `game` rules.
    std::vector<std::uint8_t> m_muted;   ///< By state.
};

template <class AnyHost>
void Runner::thinkInline(Memory memory, AnyHost& host, Milliseconds now) {
    using Source = Shortcuts::Test::Source;
    using Does = Shortcuts::Effect::Kind;
    std::uint64_t& bits = memory[0].bits;
    const Shortcuts::Start& start = m_shortcuts.starts[std::bit_width(bits)];
    if (start.bits != bits && testBit(memory, m_program.finishedBit))
        return;
    if (Observer* observer = host.observer(); observer || start.bits != bits) {
        thinkInFull(memory, host, now, observer);
        return;
    }
    m_evaluator.bind(memory, host, now);
    Shortcuts::Link link = start.first;
    while (link >= 0) {
        const Shortcuts::Test& test = m_shortcuts.tests[link];
        const double number = (test.source == Source::Input  ? m_evaluator.input(test.index, host)
                               : test.source == Source::Slot ? memory[test.index]
                                                             : m_evaluator.value(test.index))
                                  .number();
        link = test.next[static_cast<int>(number >= test.low) & static_cast<int>(number <= test.high)];
    }
    for (const Shortcuts::Effect* effect = &m_shortcuts.effects[~link]; effect->kind != Does::End; ++effect) {
        if (effect->kind == Does::Action) {
            if (host.act(effect->index, {}))
                perform(*effect, memory, host, now);
        } else if (effect->kind == Does::Fired) {
            host.fired(effect->index);
        } else if (effect->kind == Does::Left) {
            bits &= ~(std::uint64_t{1} << effect->index);
            host.left(effect->index);
        } else if (effect->kind == Does::Entered) {
            bits |= std::uint64_t{1} << effect->index;
            host.entered(effect->index);
        } else {
            perform(*effect, memory, host, now);
        }
    }
}

} // namespace sandtable::engine
