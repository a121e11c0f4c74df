#include "sim/commands.h"

#include "base/lists.h"
#include "sim/armies.h"
#include "sim/combat.h"
#include "sim/economy.h"
#include "sim/events.h"
#include "sim/movement.h"
#include "sim/orders.h"
#include "sim/waves.h"

namespace sandtable::sim {
namespace {

void steerAgent(Board& board, Agent& agent, const Command& command) {
    agent.steered = command.kind != Command::Kind::Release;
    const Unit* target = command.kind == Command::Kind::Attack ? board.world.findAlive(command.value) : nullptr;
    if (agent.army != none) {
        constexpr double cellsAhead = 3;
        const QPointF ahead =
            positionOfArmy(board.world, agent.army) + unitVector(command.point) * cellsAhead * board.stage.cell();
        const Value anchor = positionValue(target                                ? target->position
                                           : command.kind == Command::Kind::Move ? command.point
                                                                                 : ahead);
        if (agent.steered)
            orderArmy(board, agent.army, Word::Redeploy, {&anchor, 1});
    } else if (command.kind == Command::Kind::Move) {
        assign(board, agent.unit, {.task = Task::Move, .point = command.point});
    } else if (target && slotIn(command.value) != agent.unit) {
        assign(board, agent.unit, {.task = Task::Attack, .target = command.value});
    } else if (command.kind != Command::Kind::Steer || command.point.isNull()) {
        // Letting go of a key does not take back the step that pressing it ordered.
        if (!movesOnGrid(board.stage, board.world.units[agent.unit]) || !agent.steered)
            assign(board, agent.unit, {});
    } else if (movesOnGrid(board.stage, board.world.units[agent.unit])) {
        stepTowards(board, agent.unit, directionAlong(command.point));
    } else {
        assign(board, agent.unit, {.task = Task::Steer, .point = command.point});
    }
}

void setData(Board& board, const Agent& agent, const Command& command) {
    if (agent.machine == none || command.index < 0)
        return;
    const engine::Program& program = *board.stage.programs[agent.machine];
    const std::span memory = std::span(board.world.memory).subspan(agent.memory);
    if (command.kind == Command::Kind::SetInput && command.index < countOf(program.inputs)) {
        memory[program.memorySize + command.index] = command.value;
    } else if (command.kind == Command::Kind::Send && command.index < countOf(program.events)) {
        postEvent(board, command.agent, command.index, command.values);
    } else if (command.kind == Command::Kind::SetVariable && command.index < countOf(program.variables)) {
        const engine::Datum& variable = program.variables[command.index];
        (variable.scope == Scope::Agent ? memory[variable.slot]
                                        : board.world.shared[sharedIndex(board.stage, agent, command.index)]) =
            command.value;
    }
}

void setMuted(Board& board, const Agent& agent, const Command& command) {
    if (agent.machine == none || !engine::canMute(*board.stage.programs[agent.machine], command.index))
        return;
    const engine::Program& program = *board.stage.programs[agent.machine];
    const std::pair rule{program.machine.id, program.states[command.index].id};
    std::erase(board.world.muted, rule);
    if (command.value.truth())
        board.world.muted.push_back(rule);
}

/// The living units that a command is about.
std::vector<int> subjectsOf(const World& world, const Command& command) {
    Value unit = command.unit;
    if (unit == Value() && command.agent >= 0 && command.agent < countOf(world.agents)) {
        const Agent& agent = world.agents[command.agent];
        if (agent.army != none)
            return world.troops[agent.army];
        unit = world.valueOf(agent.unit);
    }
    return world.findAlive(unit) ? std::vector{slotIn(unit)} : std::vector<int>();
}

void putAt(Board& board, int index, QPointF point) {
    Unit& unit = board.world.units[index];
    const QPointF there = unit.isBuilding ? point : standingRoom(board.stage, unit.kind, point);
    const QPoint cell = board.stage.cellOf(there);
    if (board.stage.scenario.turns ? !isVacant(board, cell)
        : unit.isBuilding          ? !board.stage.grid.contains(cell)
                                   : !board.stage.grid.isFree(cell))
        return;
    unit.position = unit.previous = there;
    forgetPath(board.world, index);
}

} // namespace

void obey(Board& board, const Command& command) {
    World& world = board.world;
    const bool hasAgent = command.agent >= 0 && command.agent < countOf(world.agents);
    switch (command.kind) {
    case Command::Kind::SetHealth:
        for (const int unit : subjectsOf(world, command))
            world.units[unit].health = std::fmin(command.value.number(), world.units[unit].maxHealth);
        buryTheDead(board);
        break;
    case Command::Kind::Place:
        for (const int unit : subjectsOf(world, command))
            putAt(board, unit, command.point);
        break;
    case Command::Kind::EndTurn:
        if (command.agent == world.turn.agent)
            world.turn.points = 0;
        break;
    case Command::Kind::Build: build(board, command.index, command.team, command.point); break;
    case Command::Kind::StartWave: world.waves.isHurried = true; break;
    case Command::Kind::Mute:
        if (hasAgent)
            setMuted(board, world.agents[command.agent], command);
        break;
    case Command::Kind::SetInput:
    case Command::Kind::Send:
    case Command::Kind::SetVariable:
        if (hasAgent)
            setData(board, world.agents[command.agent], command);
        break;
    default:
        if (hasAgent)
            steerAgent(board, world.agents[command.agent], command);
    }
}

} // namespace sandtable::sim
