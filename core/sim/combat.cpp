#include "sim/combat.h"

#include "base/lists.h"
#include "sim/senses.h"

namespace sandtable::sim {
namespace {

void die(Board& board, int index) {
    Unit& unit = board.world.units[index];
    unit.health = 0;
    unit.diedAt = board.now();
    unit.order = {};
    unit.hasGoal = false;
    board.world.paths[index].clear();
    if (unit.army != none) {
        std::erase(board.world.troops[unit.army], index);
        board.world.vacancies.push_back(index);
    }
    board.record(Happening::Kind::Death, unit.army == none ? unit.agent : board.world.armies[unit.army].agent, index);
}

} // namespace

void fight(Board& board) {
    World& world = board.world;
    std::vector<std::pair<int, double>> wounds;
    for (int index = 0; index < countOf(world.units); ++index) {
        Unit& unit = world.units[index];
        const Unit* target = world.findAlive(unit.order.target);
        const UnitKind& kind = board.stage.kinds[unit.kind];
        if (!target || kind.damage == 0 || board.now() < unit.readyAt || !isInRange(board.stage, unit, *target))
            continue;
        const int victim = slotIn(unit.order.target);
        unit.readyAt = board.now() + toMilliseconds(kind.reload);
        if (target->position != unit.position)
            unit.facing = unitVector(target->position - unit.position);
        world.units[victim].attacker = world.valueOf(index);
        wounds.emplace_back(victim, kind.damage * unit.power * fightersOf(board.stage, unit));
        board.record(Happening::Kind::Hit, unit.agent, index, victim);
    }
    for (const auto& [victim, damage] : wounds)
        world.units[victim].health -= damage;
    for (int index = 0; index < countOf(world.units); ++index)
        if (world.units[index].isAlive() && world.units[index].health <= 0)
            die(board, index);
}

void respawnUnits(Board& board) {
    for (Agent& agent : board.world.agents) {
        if (agent.unit == none || board.world.units[agent.unit].isAlive())
            continue;
        Unit& unit = board.world.units[agent.unit];
        const double delay = board.stage.piece(agent.piece).respawn;
        if (delay <= 0 || board.now() - unit.diedAt < toMilliseconds(delay))
            continue;
        unit.diedAt = never;
        unit.health = unit.maxHealth;
        unit.attacker = {};
        if (board.stage.grid.isFree(nav::cellAt(unit.home / board.stage.cell())))
            unit.position = unit.previous = unit.home;
        resetAgent(board.stage, board.world, agent);
    }
}

} // namespace sandtable::sim
