#include "sim/combat.h"

#include "base/lists.h"
#include "sim/economy.h"
#include "sim/heroes.h"
#include "sim/movement.h"
#include "sim/senses.h"

namespace sandtable::sim {
namespace {

void die(Board& board, int index) {
    World& world = board.world;
    const Unit& unit = world.units[index];
    removeUnit(board, index);
    if (unit.exit != none)
        ++world.waves.kills;
    if (const Unit* killer = world.find(unit.attacker))
        earn(board, killer->team, board.stage.kinds[unit.kind].bounty);
    board.record(Happening::Kind::Death, agentOf(world, unit), index);
    awardExperience(board, unit);
}

/// The damage of a hit, if the unit makes one now.
std::optional<double> swing(Board& board, int index) {
    World& world = board.world;
    Unit& unit = world.units[index];
    const Unit* target = unit.order.task == Task::Attack ? world.findAlive(unit.order.target) : nullptr;
    const UnitKind& kind = board.stage.kinds[unit.kind];
    if (!target || kind.damage == 0 || board.clock() < unit.readyAt || board.isStunned(unit) ||
        !isInRange(board.stage, unit, *target))
        return std::nullopt;
    const int victim = slotIn(unit.order.target);
    if (!board.stage.scenario.turns)
        unit.readyAt = board.clock() + toMilliseconds(kind.reload);
    if (kind.moving != Moving::Steering)
        lookAt(unit, target->position);
    world.units[victim].attacker = world.valueOf(index);
    board.record(Happening::Kind::Hit, unit.agent, index, victim);
    const double damage =
        kind.damage * unit.power * fightersOf(board.stage, unit) + bonusOf(board, unit, ItemCategory::Weapon);
    return std::max(0.0, damage - bonusOf(board, *target, ItemCategory::Armour));
}

bool castsNow(Board& board, int index) {
    const Unit& unit = board.world.units[index];
    return unit.order.task == Task::Cast && !board.isStunned(unit) && castIfInRange(board, index);
}

} // namespace

bool strike(Board& board, int index) {
    const std::optional<double> damage = swing(board, index);
    if (damage)
        board.world.units[slotIn(board.world.units[index].order.target)].health -= *damage;
    return damage || castsNow(board, index);
}

void buryTheDead(Board& board) {
    for (int index = 0; index < countOf(board.world.units); ++index)
        if (board.world.units[index].isAlive() && board.world.units[index].health <= 0)
            die(board, index);
}

void fight(Board& board) {
    World& world = board.world;
    // A troop hits with the soldiers that it had before this tick's wounds.
    std::vector<std::pair<int, double>> wounds;
    for (int index = 0; index < countOf(world.units); ++index)
        if (const std::optional<double> damage = swing(board, index))
            wounds.emplace_back(slotIn(world.units[index].order.target), *damage);
    for (const auto& [victim, damage] : wounds)
        world.units[victim].health -= damage;
    for (int index = 0; index < countOf(world.units); ++index)
        castsNow(board, index);
    buryTheDead(board);
}

void removeUnit(Board& board, int index) {
    World& world = board.world;
    Unit& unit = world.units[index];
    unit.health = unit.pace = 0;
    unit.diedAt = board.clock();
    unit.order = {};
    forgetPath(world, index);
    std::erase_if(world.calls, [&](const Call& call) { return call.agent == unit.agent; });
    if (unit.army != none)
        std::erase(world.troops[unit.army], index);
    if (unit.piece == none) {
        world.vacancies.push_back(index);
        world.bookmarks.erase(world.bookmarks.lower_bound({index, 0}), world.bookmarks.lower_bound({index + 1, 0}));
    }
}

void regenerate(Board& board, double seconds) {
    for (Unit& unit : board.world.units) {
        if (!unit.isAlive())
            continue;
        const UnitKind& kind = board.stage.kinds[unit.kind];
        unit.health = std::min(unit.maxHealth, unit.health + kind.regeneration * seconds);
        unit.mana = std::min(unit.maxMana, unit.mana + kind.manaRegeneration * seconds);
    }
}

void respawn(Board& board) {
    const Stage& stage = board.stage;
    World& world = board.world;
    const auto isDue = [&](int piece, Milliseconds since) {
        return piece != none && stage.piece(piece).respawn > 0 &&
               board.clock() - since >= toMilliseconds(stage.piece(piece).respawn);
    };
    for (const int item : stage.itemPieces)
        if (world.presences[item].taken != 0 && isDue(item, world.presences[item].takenAt))
            world.presences[item] = {};
    for (Unit& unit : world.units) {
        if (unit.isAlive() || !isDue(unit.piece, unit.diedAt))
            continue;
        const QPointF home = unit.isBuilding ? unit.position : standingRoom(stage, unit.kind, unit.home);
        if (stage.scenario.turns && !unit.isBuilding && !isVacant(board, stage.cellOf(home)))
            continue;
        unit.diedAt = unit.stunnedUntil = never;
        unit.health = unit.maxHealth;
        unit.mana = unit.maxMana;
        unit.attacker = {};
        if (stage.grid.isFree(stage.cellOf(home)))
            unit.position = unit.previous = home;
        resetAgent(stage, world, world.agents[unit.agent]);
    }
}

} // namespace sandtable::sim
