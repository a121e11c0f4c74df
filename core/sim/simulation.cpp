#include "sim/simulation.h"

#include "sim/armies.h"
#include "sim/combat.h"
#include "sim/movement.h"

namespace sandtable::sim {

Simulation::Simulation(std::shared_ptr<const Stage> stage, int seed)
    : m_stage(std::move(stage)), m_board(*m_stage, makeWorld(*m_stage, seed)), m_minds(m_board) {}

void Simulation::step() {
    m_board.happenings.clear();
    m_board.arguments.clear();
    m_minds.tick();
    directArmies(m_board);
    moveUnits(m_board);
    fight(m_board);
    ++m_board.world.tick;
    respawnUnits(m_board);
    m_board.neighbours.rebuild(*m_stage, m_board.world);
}

void Simulation::command(Command command) {
    World& world = m_board.world;
    command.tick = world.tick;
    m_commands.push_back(command);
    Agent& agent = world.agents[command.agent];
    const engine::Program* program = programOf(command.agent);
    if (command.kind == Command::Kind::SetInput) {
        world.memory[agent.memory + program->memorySize + command.index] = command.value;
    } else if (command.kind == Command::Kind::Send) {
        engine::post(*program, std::span(world.memory).subspan(agent.memory, program->memorySize), command.index);
    } else {
        agent.steered = command.kind != Command::Kind::Release;
        steer(command);
    }
}

void Simulation::steer(const Command& command) {
    World& world = m_board.world;
    const Agent& agent = world.agents[command.agent];
    const Unit* target = world.findAlive(command.value);
    if (agent.army != none) {
        constexpr double cellsAhead = 3;
        const QPointF ahead =
            positionOfArmy(world, agent.army) + unitVector(command.point) * cellsAhead * m_stage->cell();
        const Value anchor = positionValue(target                                 ? target->position
                                           : command.kind == Command::Kind::Steer ? ahead
                                                                                  : command.point);
        if (agent.steered)
            orderArmy(m_board, agent.army, Word::Redeploy, {&anchor, 1});
    } else if (command.kind == Command::Kind::Move) {
        assign(m_board, agent.unit, {.task = Task::Move, .point = command.point});
    } else if (target) {
        assign(m_board, agent.unit, {.task = Task::Attack, .target = command.value});
    } else {
        assign(m_board, agent.unit,
               {.task = command.point.isNull() ? Task::Idle : Task::Steer, .point = command.point});
    }
}

const engine::Program* Simulation::programOf(int agent) const {
    const int machine = world().agents[agent].machine;
    return machine == none ? nullptr : m_stage->programs[machine].get();
}

engine::ConstMemory Simulation::memoryOf(int agent) const {
    return std::span(world().memory).subspan(world().agents[agent].memory, programOf(agent)->memorySize);
}

QString Simulation::nameOf(int agent) const {
    const Piece& piece = m_stage->piece(world().agents[agent].piece);
    return piece.name.isEmpty() ? piece.kind + ' ' + QString::number(agent + 1) : piece.name;
}

} // namespace sandtable::sim
