#pragma once

#include "sim/happening.h"
#include "vm/host.h"
#include "vm/memory.h"
#include "vm/observer.h"

namespace sandtable::sim {

class Simulation;

/// Agents whose machines can be debugged, at one moment: those of a simulation, of a game's log or of a dry run.
class Debuggee {
public:
    virtual ~Debuggee() = default;

    /// One tick.
    virtual void step() = 0;
    /// `observer` is told how this agent decides.
    virtual void observe(int agent, engine::Observer* observer) = 0;

    virtual std::int64_t tick() const = 0;
    virtual int ticksPerSecond() const = 0;
    virtual Milliseconds timeAt(std::int64_t tick) const = 0;
    Milliseconds now() const { return timeAt(tick()); }
    /// Those of the last tick or command.
    virtual const std::vector<Happening>& happenings() const = 0;
    /// Of the actions and claims among those.
    virtual engine::Arguments arguments() const = 0;

    virtual int agentCount() const = 0;
    virtual QString nameOf(int agent) const = 0;
    /// Null for an agent that runs no machine now, or is not there. What follows is only for the others.
    virtual const engine::Program* programOf(int agent) const = 0;
    /// As the document has it, without the insides of the machines that it uses.
    virtual const Machine& machineOf(int agent) const = 0;
    virtual engine::ConstMemory memoryOf(int agent) const = 0;
    /// What its machine's own clock reads.
    virtual Milliseconds clockOf(int agent) const = 0;
    virtual std::int64_t thinksOf(int agent) const = 0;
    /// Whether it will think no more.
    virtual bool isStopped(int agent) const = 0;
    /// For a look between two ticks, by the agent's program or by one that lays out its memory alike.
    virtual std::unique_ptr<engine::Senses> sensesOf(int agent, const engine::Program& asker) const = 0;
    /// Those of its innermost active states.
    QStringList activeNames(int agent) const;

    /// Keeps the programs alive. It is another after an edit.
    virtual std::shared_ptr<const void> programs() const = 0;
    virtual engine::Texts texts() const = 0;
    virtual QString textAt(int number) const = 0;
    /// A position, unit, army, group or list of spots, for people.
    virtual QString thingText(engine::Value value, expr::Base type) const = 0;
    /// Null unless the agents live in a simulated world.
    virtual const Simulation* simulation() const { return nullptr; }
};

} // namespace sandtable::sim
