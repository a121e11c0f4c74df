#pragma once

#include "sim/scheduler.h"

namespace sandtable::sim {

/// Something that the designer does to a run. One that does not fit the run, such as for an agent that is not
/// there, does nothing.
struct Command {
    enum class Kind {
        Move,        ///< To `point`.
        Attack,      ///< The unit `value`.
        Steer,       ///< In the direction `point`; none stands still. In turn mode it is one step.
        Release,     ///< Hands the agent back to its machine.
        SetInput,    ///< The input `index`, if it has no preview, becomes `value`.
        Send,        ///< The event `index`, with `values`.
        SetVariable, ///< The variable `index` becomes `value`.
        SetHealth,   ///< To the number `value`; 0 kills.
        Place,       ///< Puts a unit, or a whole army, at `point`.
        EndTurn,
        Force,     ///< Fires the transition `index`, if its source is active.
        Mute,      ///< The rule `index` stops competing, for all who run the agent's machine, or starts again if not
                   ///< `value`.
        Build,     ///< A tower of the kind `index` at `point`, for `team`. It needs no agent, nor do the next two.
        StartWave, ///< As the order `startNextWave`.
        Adopt,     ///< Goes on with `setup`.
    };

    Kind kind = Kind::Move;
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
class Simulation {
public:
    Simulation(const std::shared_ptr<const Setup>& setup, int seed);
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    /// One tick: machines think, their orders take effect, units move and fight.
    void step();
    /// Takes effect at once, between two ticks, and is recorded.
    void command(Command command);
    /// Goes on with the machines and waves of a setup from remakeSetup(), as a recorded command. Agents keep all that
    /// still has a counterpart. One whose state is gone starts again, which is among the happenings.
    void adopt(std::shared_ptr<const Setup> setup) {
        command({.kind = Command::Kind::Adopt, .setup = std::move(setup)});
    }
    /// Goes on from a copy of world(), with the machines of that moment. Later commands leave the record.
    void restore(World world);
    /// The same for a world from any moment of the run that `commands` make.
    void restore(World world, const std::vector<Command>& commands);
    /// Until the setup changes, `observer` is told how this agent decides.
    void observe(int agent, engine::Observer* observer) { m_run->scheduler.observe(agent, observer); }

    const Setup& setup() const { return m_run->context.setup; }
    const World& world() const { return m_run->context.world; }
    const Context& context() const { return m_run->context; }
    Milliseconds now() const { return context().now(); }
    /// Those of the last tick or command.
    const std::vector<Happening>& happenings() const { return context().happenings; }
    const std::vector<Command>& commands() const { return m_commands; }

    /// Null for an agent without a machine.
    const engine::Program* programOf(int agent) const;
    engine::ConstMemory memoryOf(int agent) const;
    QString nameOf(int agent) const;

private:
    /// All that is tied to one setup.
    struct Run {
        explicit Run(World world) : setup(world.setup), context(*setup, std::move(world)), scheduler(context) {}

        std::shared_ptr<const Setup> setup;
        Context context;
        Scheduler scheduler;
    };

    void adoptNow(const std::shared_ptr<const Setup>& setup);

    std::unique_ptr<Run> m_run;
    std::vector<Command> m_commands;
};

} // namespace sandtable::sim
