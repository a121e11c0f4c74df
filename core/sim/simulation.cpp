#include "sim/simulation.h"

#include "base/tr.h"
#include "sim/adoption.h"
#include "sim/armies.h"
#include "sim/combat.h"
#include "sim/commands.h"
#include "sim/movement.h"
#include "sim/turns.h"
#include "sim/waves.h"

namespace sandtable::sim {

Simulation::Simulation(const std::shared_ptr<const Stage>& stage, int seed) {
    World world = makeWorld(*stage, seed);
    world.stage = stage;
    m_run = std::make_unique<Run>(std::move(world));
}

void Simulation::step() {
    Board& board = m_run->board;
    board.happenings.clear();
    board.arguments.clear();
    if (stage().scenario.turns) {
        playTurn(board, m_run->minds);
    } else {
        sendWaves(board);
        m_run->minds.tick();
        directArmies(board);
        moveUnits(board);
        fight(board);
        countLeaks(board);
        regenerate(board, 1.0 / stage().scenario.ticksPerSecond);
    }
    ++board.world.tick;
    respawn(board);
    std::erase_if(board.world.marks, [&](const Mark& mark) { return now() - mark.time > Mark::lasts; });
    board.neighbours.rebuild(stage(), board.world);
}

void Simulation::command(Command command) {
    m_run->board.happenings.clear();
    command.tick = world().tick;
    if (command.kind == Command::Kind::Adopt)
        adoptNow(command.stage);
    else if (command.kind == Command::Kind::Force)
        m_run->minds.force(command.agent, command.index);
    else
        obey(m_run->board, command);
    m_run->board.neighbours.rebuild(stage(), world());
    m_commands.push_back(std::move(command));
    ++m_run->board.world.commandCount;
}

void Simulation::adoptNow(const std::shared_ptr<const Stage>& stage) {
    World next = world();
    next.stage = stage;
    const std::unique_ptr<Run> before = std::exchange(m_run, std::make_unique<Run>(std::move(next)));
    carryOver(before->board, m_run->board, m_run->minds);
}

void Simulation::restore(World world) {
    m_commands.resize(std::min(m_commands.size(), world.commandCount));
    if (world.stage != m_run->stage) {
        m_run = std::make_unique<Run>(std::move(world));
        return;
    }
    Board& board = m_run->board;
    board.world = std::move(world);
    board.happenings.clear();
    board.neighbours.rebuild(stage(), board.world);
}

void Simulation::restore(World world, const std::vector<Command>& commands) {
    m_commands = commands;
    restore(std::move(world));
}

const engine::Program* Simulation::programOf(int agent) const {
    const int machine = world().agents[agent].machine;
    return machine == none ? nullptr : stage().programs[machine].get();
}

engine::ConstMemory Simulation::memoryOf(int agent) const {
    return std::span(world().memory).subspan(world().agents[agent].memory, programOf(agent)->memorySize);
}

QString Simulation::nameOf(int index) const {
    const Agent& agent = world().agents[index];
    if (agent.piece != none && !stage().piece(agent.piece).name.isEmpty()) {
        const int copy = copyNumberOf(world(), index);
        return stage().piece(agent.piece).name + (copy == 0 ? QString() : ' ' + QString::number(copy + 1));
    }
    const QString kind = agent.unit == none ? Tr::tr("Army") : stage().kinds[world().units[agent.unit].kind].name;
    return kind + ' ' + QString::number(index + 1);
}

} // namespace sandtable::sim
