#include "sim/simulation.h"

#include "base/cancelling.h"
#include "sim/adoption.h"
#include "sim/armies.h"
#include "sim/buffs.h"
#include "sim/combat.h"
#include "sim/commands.h"
#include "sim/hurry.h"
#include "sim/log_lines.h"
#include "sim/movement.h"
#include "sim/turns.h"
#include "sim/waves.h"
#include "sim/world_memory.h"

namespace sandtable::sim {

Simulation::Simulation(const std::shared_ptr<const Setup>& setup, int seed)
    : m_run(std::make_unique<Run>(makeWorld(setup, seed))) {}

Simulation::Simulation(const Simulation& other)
    : m_run(std::make_unique<Run>(other.world())), m_commands(other.m_commands) {
    copyHappenings(other.context());
}

Simulation& Simulation::operator=(const Simulation& other) {
    if (this == &other)
        return *this;
    if (&other.setup() != &setup())
        return *this = Simulation(other);
    m_commands = other.m_commands;
    copyWorld(other.world(), m_run->context.world);
    m_run->context.neighbours = other.context().neighbours;
    copyHappenings(other.context());
    return *this;
}

void Simulation::copyHappenings(const Context& other) {
    m_run->context.happenings = other.happenings;
    m_run->context.arguments = other.arguments;
    m_run->context.failures = other.failures;
}

void Simulation::step() {
    stopIfCancelled();
    Context& context = m_run->context;
    context.happenings.clear();
    context.arguments.clear();
    context.failures.clear();
    if (setup().scenario.turns) {
        playTurn(context, m_run->scheduler);
    } else {
        sendWaves(context);
        m_run->scheduler.tick();
        directArmies(context);
        moveUnits(context);
        fight(context);
        countLeaks(context);
        regenerate(context, 1.0 / setup().scenario.ticksPerSecond);
    }
    ++context.world.tick;
    expireBuffs(context);
    respawn(context);
    std::erase_if(context.world.visualEffects,
                  [&](const VisualEffect& mark) { return now() - mark.time > VisualEffect::lasts; });
    context.neighbours.rebuild(setup(), context.world);
}

void Simulation::command(Command command) {
    m_run->context.happenings.clear();
    command.tick = world().tick;
    if (command.kind)
        applyCommand(m_run->context, m_run->scheduler, command);
    else
        adopt(command.setup);
    m_run->context.neighbours.rebuild(setup(), world());
    m_commands.push_back(std::move(command));
    ++m_run->context.world.commandCount;
}

void Simulation::adopt(const std::shared_ptr<const Setup>& setup) {
    World next = world();
    next.setup = setup;
    const std::unique_ptr<Run> before = std::exchange(m_run, std::make_unique<Run>(std::move(next)));
    carryOver(before->context, m_run->context, m_run->scheduler);
}

void Simulation::restore(World world) {
    m_commands.resize(std::min(m_commands.size(), world.commandCount));
    if (world.setup.get() != &setup()) {
        m_run = std::make_unique<Run>(std::move(world));
        return;
    }
    Context& context = m_run->context;
    context.world = std::move(world);
    context.happenings.clear();
    context.neighbours.rebuild(setup(), context.world);
}

void Simulation::restore(World world, const std::vector<Command>& commands) {
    m_commands = commands;
    restore(std::move(world));
}

std::unique_ptr<engine::Senses> Simulation::sensesOf(int agent, const engine::Program& /*asker*/) const {
    auto senses = sensesForLooking(context());
    senses->setAgent(agent);
    return senses;
}

QString Simulation::thingText(Value value, expr::Base type) const {
    if (expr::isList(type))
        return listText(value.index(), type);
    if (type == expr::Base::Position)
        return isSomewhere(positionIn(value)) ? positionText(positionIn(value)) : missingText(type);
    if (type == expr::Base::Unit)
        return world().find(value) ? nameOfUnit(world(), *world().find(value)) : missingText(type);
    return slotIn(value) < 0 ? missingText(type) : nameOf(world().armies[slotIn(value)].agent);
}

} // namespace sandtable::sim
