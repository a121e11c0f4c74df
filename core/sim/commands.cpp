#include "sim/commands.h"

#include "base/lists.h"
#include "sim/armies.h"
#include "sim/combat.h"
#include "sim/economy.h"
#include "sim/events.h"
#include "sim/measures.h"
#include "sim/movement.h"

namespace sandtable::sim {
namespace {

void steerAgent(Context& context, Agent& agent, const Command& command) {
    agent.steered = command.kind != Command::Kind::Release;
    endOrder(context, command.agent, Failure{Reason::Steered});
    const Unit* target = command.kind == Command::Kind::Attack ? context.world.findAlive(command.value) : nullptr;
    if (agent.army != none) {
        constexpr double cellsAhead = 3;
        const QPointF ahead =
            positionOfArmy(context.world, agent.army) + unitVector(command.point) * cellsAhead * context.setup.cell();
        const Value anchor = positionValue(target                                ? target->position
                                           : command.kind == Command::Kind::Move ? command.point
                                                                                 : ahead);
        Army& army = context.world.armies[agent.army];
        // Through a value, which rounds the point as the order `redeploy` does.
        if (agent.steered)
            setAnchor(context, army, {Word::Redeploy, positionIn(anchor), army.range});
    } else if (command.kind == Command::Kind::Move) {
        assign(context, agent.unit, {.task = Task::Move, .point = command.point});
    } else if (target && slotIn(command.value) != agent.unit) {
        assign(context, agent.unit, {.task = Task::Attack, .target = command.value});
    } else if (command.kind != Command::Kind::Steer || command.point.isNull()) {
        // Letting go of a key does not take back the step that pressing it ordered.
        if (!movesOnGrid(context.setup, context.world.units[agent.unit]) || !agent.steered)
            assign(context, agent.unit, {});
    } else if (movesOnGrid(context.setup, context.world.units[agent.unit])) {
        stepTowards(context, agent.unit, directionAlong(command.point));
    } else {
        assign(context, agent.unit, {.task = Task::Steer, .point = command.point});
    }
}

void setData(Context& context, const Command& command) {
    const engine::Program* program = context.world.programOf(command.agent);
    if (!program || command.index < 0)
        return;
    const Agent& agent = context.world.agents[command.agent];
    const std::span memory = std::span(context.world.memory).subspan(agent.memory);
    if (command.kind == Command::Kind::SetInput && command.index < countOf(program->inputs)) {
        memory[program->memorySize + command.index] = command.value;
    } else if (command.kind == Command::Kind::Send && command.index < countOf(program->events)) {
        postEvent(context, command.agent, command.index, command.values);
    } else if (command.kind == Command::Kind::SetVariable && command.index < countOf(program->variables)) {
        const engine::Datum& variable = program->variables[command.index];
        (variable.scope == Scope::Agent ? memory[variable.slot]
                                        : context.world.shared[sharedIndex(context.setup, agent, command.index)]) =
            command.value;
    }
}

void setMuted(World& world, const Command& command) {
    const engine::Program* program = world.programOf(command.agent);
    if (!program || !engine::canMute(*program, command.index))
        return;
    const std::pair rule{program->machine.id, program->states[command.index].id};
    std::erase(world.muted, rule);
    if (command.value.truth())
        world.muted.push_back(rule);
}

void endTaskOfState(Context& context, const Command& command) {
    const engine::Program* program = context.world.programOf(command.agent);
    if (!program || command.index < 0 || command.index >= countOf(program->states))
        return;
    const int task = program->states[command.index].outcome.task;
    if (awaitsTask(*program, context.world.memoryOf(command.agent), command.index))
        endTask(context, command.agent, task,
                command.kind == Command::Kind::FailTask ? Ending(Failure{Reason::Debugger}) : std::nullopt);
}

/// The living units that a command is about.
std::vector<int> subjectsOf(const World& world, const Command& command) {
    Value unit = command.unit;
    if (unit == Value() && world.hasAgent(command.agent)) {
        const Agent& agent = world.agents[command.agent];
        if (agent.army != none)
            return world.troops[agent.army];
        unit = world.valueOf(agent.unit);
    }
    return world.findAlive(unit) ? std::vector{slotIn(unit)} : std::vector<int>();
}

void putAt(Context& context, int index, QPointF point) {
    Unit& unit = context.world.units[index];
    const QPointF there = unit.isBuilding ? point : nearestFreePosition(context.setup, unit.kind, point);
    const QPoint cell = context.setup.cellOf(there);
    if (context.setup.scenario.turns ? !isVacant(context, cell)
        : unit.isBuilding            ? !context.setup.grid.contains(cell)
                                     : !context.setup.grid.isFree(cell))
        return;
    unit.position = unit.previous = there;
    forgetPath(context.world, index);
}

} // namespace

void applyCommand(Context& context, Scheduler& scheduler, const Command& command) {
    World& world = context.world;
    switch (*command.kind) {
    case Command::Kind::SetHealth:
        for (const int unit : subjectsOf(world, command))
            world.units[unit].health = std::fmin(command.value.number(), world.units[unit].maxHealth);
        removeDead(context);
        break;
    case Command::Kind::Place:
        for (const int unit : subjectsOf(world, command))
            putAt(context, unit, command.point);
        break;
    case Command::Kind::EndTurn:
        if (command.agent == world.turn.agent)
            world.turn.points = 0;
        break;
    case Command::Kind::Build: build(context, command.index, command.team, command.point); break;
    case Command::Kind::StartWave: world.waves.skipsWait = true; break;
    case Command::Kind::Mute: setMuted(world, command); break;
    case Command::Kind::SucceedTask:
    case Command::Kind::FailTask: endTaskOfState(context, command); break;
    case Command::Kind::SetInput:
    case Command::Kind::Send:
    case Command::Kind::SetVariable: setData(context, command); break;
    case Command::Kind::Move:
    case Command::Kind::Attack:
    case Command::Kind::Steer:
    case Command::Kind::Release:
        if (world.hasAgent(command.agent))
            steerAgent(context, world.agents[command.agent], command);
        break;
    case Command::Kind::Force: scheduler.force(command.agent, command.index); break;
    }
}

} // namespace sandtable::sim
