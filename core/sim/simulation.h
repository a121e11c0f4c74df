#pragma once

#include "model/trial.h"
#include "sim/debuggee.h"
#include "sim/scheduler.h"

namespace sandtable::sim {

/// Something that the designer does to a run. One that does not fit the run, such as for an agent that is not
/// there, does nothing.
struct Command {
    /// - Move: to `point`.
    /// - Attack: the unit `value`.
    /// - Steer: in the direction `point`; none stands still. In turn mode it is one step.
    /// - Release: hands the agent back to its machine.
    /// - SetInput: the input `index`, if it has no preview, becomes `value`.
    /// - Send: the event `index`, with `values`.
    /// - SetVariable: the variable `index` becomes `value`.
    /// - SetHealth: to the number `value`; 0 kills.
    /// - Place: puts a unit, or a whole army, at `point`.
    /// - Force: fires the transition `index`, if its source is active.
    /// - Mute: the rule `index` stops competing, for all who run the agent's machine, or starts again if not `value`.
    /// - Build: a tower of the kind `index` at `point`, for `team`. It needs no agent, nor does the next.
    /// - StartWave: as the order `startNextWave`.
    /// - SucceedTask, FailTask: ends the task of the state `index`, if that is active and its task is running.
    using Kind = CommandKind;

    /// Goes on with the machines and waves of a setup from remakeSetup(). Agents keep all that still has a
    /// counterpart. One whose state is gone starts again, which is among the happenings.
    static Command adopting(std::shared_ptr<const Setup> setup) {
        return {.kind = std::nullopt, .setup = std::move(setup)};
    }

    std::optional<Kind> kind = Kind::Move; ///< Nothing for one that adopts `setup`, which a document cannot hold.
    int agent = 0;
    QPointF point;
    Value value;
    int index = 0;
    std::int64_t tick = 0; ///< Set when it is given.
    std::vector<Value> values;
    Value unit; ///< For SetHealth and Place: a unit in place of the agent, such as one troop.
    int team = 0;
    std::shared_ptr<const Setup> setup;
};

/// A run of a scenario. The same setup, seed and commands always give the same run.
class Simulation final : public Debuggee {
public:
    Simulation(const std::shared_ptr<const Setup>& setup, int seed);
    /// A copy goes on as the original would. It has no observer, and one that is assigned keeps its own scratch space.
    Simulation(const Simulation& other);
    Simulation& operator=(const Simulation& other);
    Simulation(Simulation&&) = default;
    Simulation& operator=(Simulation&&) = default;

    /// One tick: machines think, their orders take effect, units move and fight.
    void step() override;
    /// Takes effect at once, between two ticks, and is recorded.
    void command(Command command);
    /// Goes on from a copy of world(), with the machines of that moment. Later commands leave the record.
    void restore(World world);
    /// The same for a world from any moment of the run that `commands` make.
    void restore(World world, const std::vector<Command>& commands);
    /// Until the setup changes, `observer` is told how this agent decides.
    void observe(int agent, engine::Observer* observer) override { m_run->scheduler.observe(agent, observer); }

    const Setup& setup() const { return m_run->context.setup; }
    const World& world() const { return m_run->context.world; }
    const Context& context() const { return m_run->context; }
    const std::vector<Command>& commands() const { return m_commands; }

    std::int64_t tick() const override { return world().tick; }
    int ticksPerSecond() const override { return setup().scenario.ticksPerSecond; }
    Milliseconds timeAt(std::int64_t tick) const override { return setup().timeAt(tick); }
    const std::vector<Happening>& happenings() const override { return context().happenings; }
    engine::Arguments arguments() const override { return context().arguments; }
    int agentCount() const override { return countOf(world().agents); }
    QString nameOf(int agent) const override { return nameOfAgent(world(), agent); }
    const engine::Program* programOf(int agent) const override { return world().programOf(agent); }
    const Machine& machineOf(int agent) const override { return setup().machines[world().agents[agent].machine]; }
    engine::ConstMemory memoryOf(int agent) const override { return world().memoryOf(agent); }
    Milliseconds clockOf(int agent) const override { return context().clock() - world().agents[agent].startedAt; }
    std::int64_t thinksOf(int agent) const override { return world().agents[agent].thinks; }
    bool isStopped(int agent) const override { return world().agents[agent].stopped; }
    std::unique_ptr<engine::Senses> sensesOf(int agent, const engine::Program& asker) const override;
    std::shared_ptr<const void> programs() const override { return world().setup; }
    engine::Texts texts() const override { return *setup().texts; }
    QString textAt(int number) const override { return (*setup().texts)[number]; }
    QString thingText(Value value, expr::Base type) const override;
    const Simulation* simulation() const override { return this; }

private:
    /// All that is tied to one setup.
    struct Run {
        explicit Run(World world) : context(std::move(world)), scheduler(context) {}

        Context context;
        Scheduler scheduler;
    };

    void copyHappenings(const Context& other);
    void adopt(const std::shared_ptr<const Setup>& setup);

    std::unique_ptr<Run> m_run;
    std::vector<Command> m_commands;
};

} // namespace sandtable::sim
