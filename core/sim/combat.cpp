#include "sim/combat.h"

#include "base/lists.h"
#include "base/parallel.h"
#include "sim/buffs.h"
#include "sim/claims.h"
#include "sim/economy.h"
#include "sim/heroes.h"
#include "sim/measures.h"
#include "sim/movement.h"

namespace sandtable::sim {
namespace {

void die(Context& context, int index) {
    World& world = context.world;
    const Unit& unit = world.units[index];
    removeUnit(context, index);
    if (unit.exit != none)
        ++world.waves.kills;
    if (const Unit* killer = world.find(unit.attacker))
        earn(context, killer->team, context.setup.kinds[unit.kind].bounty);
    context.record(Happening::Kind::Death, agentOf(world, unit), index);
    awardExperience(context, unit);
}

bool canSwing(const Context& context, const Unit& unit) {
    if (unit.order.task != Task::Attack || context.clock() < unit.readyAt || context.isStunned(unit))
        return false;
    const Unit* target = context.world.findAlive(unit.order.target);
    return target && context.setup.kinds[unit.kind].damage + boostOf(context.world, unit, Stat::Damage) != 0 &&
           isInRange(context.setup, unit, *target);
}

/// Gives the damage of the hit.
double swing(Context& context, int index) {
    World& world = context.world;
    Unit& unit = world.units[index];
    const Unit* target = world.find(unit.order.target);
    const UnitKind& kind = context.setup.kinds[unit.kind];
    const int victim = slotIn(unit.order.target);
    if (!context.setup.scenario.turns)
        unit.readyAt = context.clock() + toMilliseconds(kind.reload);
    if (kind.moving != Moving::Steering)
        lookAt(unit, target->position);
    world.units[victim].attacker = world.valueOf(index);
    context.record(Happening::Kind::Hit, unit.agent, index, victim);
    const double damage = kind.damage * unit.power * fightersOf(context.setup, unit) +
                          bonusOf(context, unit, ItemCategory::Weapon) + boostOf(world, unit, Stat::Damage);
    return std::max(0.0,
                    damage - bonusOf(context, *target, ItemCategory::Armour) - boostOf(world, *target, Stat::Armour));
}

bool castsNow(Context& context, int index) {
    const Unit& unit = context.world.units[index];
    return unit.order.task == Task::Cast && !context.isStunned(unit) && castIfInRange(context, index);
}

} // namespace

bool strike(Context& context, int index) {
    if (!canSwing(context, context.world.units[index]))
        return castsNow(context, index);
    const double damage = swing(context, index);
    context.world.units[slotIn(context.world.units[index].order.target)].health -= damage;
    return true;
}

void removeDead(Context& context) {
    const auto isDying = [](const Unit& unit) { return unit.isAlive() && unit.health <= 0; };
    // The experience for one can raise another's level, and so its health.
    for (const int index : positionsWhere(context.world.units, isDying))
        if (isDying(context.world.units[index]))
            die(context, index);
}

void fight(Context& context) {
    World& world = context.world;
    const std::vector<int> strikers = positionsWhere(
        world.units, [&](const Unit& unit) { return unit.order.task == Task::Cast || canSwing(context, unit); });
    // A troop hits with the soldiers that it had before this tick's wounds.
    std::vector<std::pair<int, double>> wounds;
    for (const int index : strikers)
        if (world.units[index].order.task == Task::Attack)
            wounds.emplace_back(slotIn(world.units[index].order.target), swing(context, index));
    for (const auto& [victim, damage] : wounds)
        world.units[victim].health -= damage;
    for (const int index : strikers)
        castsNow(context, index);
    removeDead(context);
}

void removeUnit(Context& context, int index) {
    World& world = context.world;
    Unit& unit = world.units[index];
    forEachClaim(world, unit.agent, [&](int state, Value claimed) {
        context.recordWith(Happening::Kind::Released, unit.agent, state, {&claimed, 1});
    });
    removeBuffs(context, index);
    unit.health = unit.pace = 0;
    unit.diedAt = context.clock();
    finishOrder(context, index, Failure{Reason::Fallen});
    std::erase_if(world.sentSignals, [&](const Signal& call) { return call.agent == unit.agent; });
    if (unit.army != none)
        std::erase(world.troops[unit.army], index);
    if (unit.piece == none) {
        world.freeSlots.push_back(index);
        world.nextWaypoints.erase(world.nextWaypoints.lower_bound({index, 0}),
                                  world.nextWaypoints.lower_bound({index + 1, 0}));
    }
}

void regenerate(Context& context, double seconds) {
    const auto regenerates = [](const UnitKind& kind) { return kind.regeneration != 0 || kind.manaRegeneration != 0; };
    if (context.world.buffs.empty() && std::ranges::none_of(context.setup.kinds, regenerates))
        return;
    inParallelBatches(countOf(context.world.units), [&](int index) {
        Unit& unit = context.world.units[index];
        if (!unit.isAlive())
            return;
        const double rate =
            context.setup.kinds[unit.kind].regeneration + boostOf(context.world, unit, Stat::Regeneration);
        unit.health = std::min(unit.maxHealth, unit.health + rate * seconds);
        unit.mana = std::min(unit.maxMana, unit.mana + context.setup.kinds[unit.ownKind].manaRegeneration * seconds);
    });
}

void respawn(Context& context) {
    const Setup& setup = context.setup;
    World& world = context.world;
    if (!setup.hasRespawning)
        return;
    const auto isDue = [&](int piece, Milliseconds since) {
        return piece != none && setup.piece(piece).respawn > 0 &&
               context.clock() - since >= toMilliseconds(setup.piece(piece).respawn);
    };
    for (const int item : setup.itemPieces)
        if (world.pieceStates[item].taken != 0 && isDue(item, world.pieceStates[item].takenAt))
            world.pieceStates[item] = {};
    const auto comesBack = [&](const Unit& unit) { return !unit.isAlive() && isDue(unit.piece, unit.diedAt); };
    for (const int index : positionsWhere(world.units, comesBack)) {
        Unit& unit = world.units[index];
        const QPointF home = unit.isBuilding ? unit.position : nearestFreePosition(setup, unit.kind, unit.home);
        if (setup.scenario.turns && !unit.isBuilding && !isVacant(context, setup.cellOf(home)))
            continue;
        unit.diedAt = unit.stunnedUntil = never;
        unit.health = unit.maxHealth;
        unit.mana = unit.maxMana;
        unit.attacker = {};
        if (setup.grid.isFree(setup.cellOf(home)))
            unit.position = unit.previous = home;
        resetAgent(setup, world, world.agents[unit.agent]);
    }
}

} // namespace sandtable::sim
