#pragma once

#include "sim/events.h"
#include "sim/senses.h"
#include "vm/runner.h"

namespace sandtable::sim {

/// Runs the agents' machines. All that think in a tick see the same world: what they order is put off until all
/// have thought, and then takes effect in the order of the agents.
class Scheduler : private engine::Host {
public:
    explicit Scheduler(Context& context);

    /// Every machine whose interval has passed thinks.
    void tick();
    /// In turn mode: this one thinks, at the time of the round.
    void takeTurn(int agent);
    /// See engine::Runner for these two. What the agents order takes effect with applyDeferred().
    bool revive(int agent, std::span<const int> states);
    bool carryOver(int agent, std::span<const int> states);
    void applyDeferred();
    /// Fires a transition between two ticks, if there is such an agent and its source is active.
    void force(int agent, int transition);
    void observe(int agent, engine::Observer* observer) {
        m_observed = agent;
        m_observer = observer;
    }

private:
    struct Deferred {
        enum class Kind { Order, Share, TaskBegins, TaskBegan, Cancel };

        Kind kind;
        int agent;
        int index; ///< The shared variable or the task.
        const engine::Instruction* call;
        engine::Range arguments;
    };

    engine::Memory select(int agent);
    /// Made when it is first needed, so that an edit does not wait for it.
    engine::Runner& runnerOf(int machine);
    void think(int agent, Milliseconds time);
    void beginThinks();
    void followMuting();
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
    void order(const engine::Instruction& call, engine::Arguments arguments) override {
        defer(Deferred::Kind::Order, none, arguments, &call);
    }
    void share(int variable, Value value) override { defer(Deferred::Kind::Share, variable, {&value, 1}); }
    void claim(int state, Value claimed) override;
    void release(int state, Value claimed) override;
    void taskBegins(int task) override;
    void taskBegan(int task) override { defer(Deferred::Kind::TaskBegan, task); }
    void judged(int state, bool hasSucceeded, engine::Cause cause) override;
    engine::Observer* observer() const { return m_agent == m_observed ? m_observer : nullptr; }
    void entered(int state) override;
    void left(int state) override;
    void fired(int transition) override { m_context.record(Happening::Kind::Fired, m_agent, transition); }
    void ignored(int event) override {
        m_context.record(Happening::Kind::IgnoredEvent, m_agent, m_program->events[event].text);
    }
    void overflowed(int event) override {
        m_context.record(Happening::Kind::DroppedEvent, m_agent, m_program->events[event].text);
    }
    void repeated(int event) override { countRepeat(m_context.world, m_agent, event); }
    void stopped(engine::Runaway why) override {
        m_context.record(Happening::Kind::Runaway, m_agent, static_cast<int>(why));
    }
    void dividedByZero() override { m_context.record(Happening::Kind::DividedByZero, m_agent); }
    void defer(Deferred::Kind kind, int index, engine::Arguments arguments = {},
               const engine::Instruction* call = nullptr);

    Context& m_context;
    AgentSenses m_senses;
    std::vector<std::unique_ptr<engine::Runner>> m_runners; ///< By machine.
    int m_agent = none;
    const engine::Program* m_program = nullptr;
    bool m_hasEnded = false; ///< The present think has reached a final state at the top.
    int m_observed = none;
    engine::Observer* m_observer = nullptr;
    std::vector<std::pair<int, StateId>> m_muted; ///< As the runners know it.
    std::vector<int> m_thinkers;                  ///< Of this tick, in order.
    ChangeList m_changes;
    std::vector<Deferred> m_deferred;
    std::vector<Value> m_arguments;
};

} // namespace sandtable::sim
