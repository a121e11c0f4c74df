#pragma once

#include "sim/events.h"
#include "sim/senses.h"
#include "vm/runner.h"

namespace sandtable::sim {

/// Runs the machines of a range of agents, one after another. Their thinks change only those agents, so thinkers with
/// different ranges can work at once. What they log waits for report(), and what they order for applyDeferred().
class Thinker : private engine::Host {
public:
    explicit Thinker(Context& context);

    /// Takes over the agents from `first` up to `end`.
    void begin(int first, int end);
    /// Before any agent thinks. What `first` has noted of the world for the same thinks is not worked out again.
    void prepare(Thinker* first = nullptr);
    void observe(int agent, engine::Observer* observer) {
        m_observed = agent;
        m_observer = observer;
    }

    /// Every machine whose interval has passed thinks.
    void thinkAllThatAreDue();
    void think(int agent, Milliseconds time);
    /// See engine::Runner for these three. The last does nothing unless the transition's source is active.
    bool revive(int agent, std::span<const int> states);
    bool carryOver(int agent, std::span<const int> states);
    void force(int agent, int transition);

    /// Adds its happenings to the context's, and the agents that have thought to `thought`.
    void report(std::vector<int>& thought);
    void applyDeferred();

private:
    struct Deferred {
        enum class Kind { Order, Share, TaskBegins, TaskBegan, Cancel };

        Kind kind;
        int agent;
        int index; ///< The shared variable or the task.
        const engine::Instruction* call;
        engine::Range arguments;
    };

    /// What it keeps for a machine.
    struct Prepared {
        explicit Prepared(const engine::Program& program)
            : runner(program), onlyForNearest(callsOnlyForNearest(program)) {}

        engine::Runner runner;
        std::vector<const engine::Instruction*> onlyForNearest;
    };

    engine::Memory select(int agent);
    /// Made when it is first needed, so that an edit does not wait for it.
    Prepared& prepared(int machine);
    engine::Runner& runnerOf(int machine) { return prepared(machine).runner; }
    void followMuting();
    void record(Happening::Kind kind, int first = none, int second = none) {
        m_happenings.push_back({kind, m_agent, first, second, m_context.now()});
    }
    void recordWith(Happening::Kind kind, int first, engine::Arguments values);
    void recordRepeats();
    void recordAbandoned();
    void recordChanges();
    void carryOut(const Deferred& deferred);

    engine::Answer input(int index) override { return m_senses.input(index); }
    Value sense(const engine::Instruction& call, engine::Arguments arguments) override {
        return m_senses.sense(call, arguments);
    }
    Value locate(expr::Type type, Value thing) override { return m_senses.locate(type, thing); }
    Value shared(int variable) override { return m_senses.shared(variable); }
    Value member(Value group, int index) override { return m_senses.member(group, index); }
    Value spot(Value spots, int index) override { return m_senses.spot(spots, index); }
    QPointF coordinatesOf(Value position) override { return m_senses.coordinatesOf(position); }
    Value positionAt(QPointF coordinates) override { return m_senses.positionAt(coordinates); }
    double holders(int state, Value claimed) override { return m_senses.holders(state, claimed); }
    QStringList namesOfHolders(int state, Value claimed) override { return m_senses.namesOfHolders(state, claimed); }
    QString whyFailed(int task) override { return m_senses.whyFailed(task); }
    double random() override { return m_context.world.agents[m_agent].random.next(); }
    bool act(int action, engine::Arguments arguments) override;
    void order(const engine::Instruction& call, engine::Arguments arguments) override;
    void share(int variable, Value value) override { defer(Deferred::Kind::Share, variable, {&value, 1}); }
    void claim(int state, Value claimed) override;
    void release(int state, Value claimed) override;
    void taskBegins(int task) override;
    void taskBegan(int task) override { defer(Deferred::Kind::TaskBegan, task); }
    void judged(int state, bool hasSucceeded, engine::Cause cause) override;
    engine::Observer* observer() const { return m_agent == m_observed ? m_observer : nullptr; }
    void entered(int state) override;
    void left(int state) override;
    void fired(int transition) override { record(Happening::Kind::Fired, transition); }
    void ignored(int event) override { record(Happening::Kind::IgnoredEvent, m_program->events[event].text); }
    void overflowed(int event) override { record(Happening::Kind::DroppedEvent, m_program->events[event].text); }
    void repeated(int event) override { countRepeat(m_arrivals, m_agent, event); }
    void stopped(engine::Runaway why) override { record(Happening::Kind::Runaway, static_cast<int>(why)); }
    void dividedByZero() override { record(Happening::Kind::DividedByZero); }
    void defer(Deferred::Kind kind, int index, engine::Arguments arguments = {},
               const engine::Instruction* call = nullptr);

    Context& m_context;
    AgentSenses m_senses;
    std::vector<std::unique_ptr<Prepared>> m_machines; ///< By machine.
    int m_first = 0;
    int m_end = 0;
    int m_agent = none;
    const engine::Program* m_program = nullptr;
    bool m_hasEnded = false;    ///< The present think has reached a final state at the top.
    bool m_needsGroups = false; ///< It has given an order that names one.
    int m_observed = none;
    engine::Observer* m_observer = nullptr;
    std::vector<std::pair<int, StateId>> m_muted; ///< As the runners know it.
    std::vector<int> m_thought;                   ///< The agents, in order.
    Arrivals m_arrivals;                          ///< Those of its agents, until it reports.
    ChangeList m_changes;
    std::vector<Happening> m_happenings; ///< These three as in Context.
    std::vector<Value> m_recordedArguments;
    std::vector<Failure> m_failures;
    std::vector<Deferred> m_deferred;
    std::vector<Value> m_arguments; ///< Of what is deferred.
};

} // namespace sandtable::sim
