#include "sim/armies.h"

#include "base/lists.h"
#include "sim/economy.h"
#include "sim/movement.h"

namespace sandtable::sim {
namespace {

constexpr double anywhere = std::numeric_limits<double>::infinity();

/// An idle building of the team that trains this kind; the missing unit if the kind needs none.
std::optional<Value> freeTrainingPlace(const Context& context, int army, const UnitKind& kind) {
    const World& world = context.world;
    if (kind.trainedAt.isEmpty())
        return indexWhere(world.trainings, &Training::army, army) < 0 ? std::optional(Value()) : std::nullopt;
    for (int index = 0; index < countOf(world.units); ++index) {
        const Unit& unit = world.units[index];
        if (unit.isAlive() && unit.team == world.armies[army].team &&
            context.setup.kinds[unit.kind].name == kind.trainedAt &&
            indexWhere(world.trainings, &Training::building, world.valueOf(index)) < 0)
            return world.valueOf(index);
    }
    return std::nullopt;
}

void finishTraining(Context& context) {
    World& world = context.world;
    std::erase_if(world.trainings, [&](const Training& training) {
        const Unit* building = world.findAlive(training.building);
        if (!building && training.building != Value())
            return true;
        if (context.now() < training.readyAt)
            return false;
        spawnTroop(context.setup, world, training.army, training.kind,
                   building ? building->position : world.armies[training.army].home);
        return true;
    });
}

void respawnTroops(Context& context, int index) {
    Army& army = context.world.armies[index];
    const Piece& piece = context.setup.piece(army.piece);
    const int leaders = countOf(context.world.troops[index]);
    if (piece.respawn <= 0 || piece.troops.isEmpty() || leaders >= army.strength) {
        army.shortSince = never;
    } else if (army.shortSince == never) {
        army.shortSince = context.now();
    } else if (context.now() - army.shortSince >= toMilliseconds(piece.respawn)) {
        for (int troop = leaders; troop < army.strength; ++troop)
            spawnTroop(context.setup, context.world, index,
                       indexNamed(context.setup.kinds, piece.troops[troop % piece.troops.size()]), army.home);
    }
}

/// Troops stand in a block around the anchor.
QPointF postOf(const Context& context, const Army& army, int rank, int count) {
    const int columns = static_cast<int>(std::ceil(std::sqrt(count)));
    const int rows = (count + columns - 1) / columns;
    const int row = rank / columns;
    const QPointF offset(rank % columns - (columns - 1) / 2.0, row - (rows - 1) / 2.0);
    const QPointF anchor = army.anchor / context.setup.cell();
    return context.setup.grid.isOpen(anchor, anchor + offset * 1.2) ? (anchor + offset * 1.2) * context.setup.cell()
                                                                    : army.anchor;
}

int enemyFor(const Context& context, const Army& army, const Unit& troop) {
    const auto search = [&](QPointF centre, double radius) {
        return context.neighbours.nearestEnemy(context.setup, army.team, centre, radius, troop.position);
    };
    // A cell's grace keeps an enemy on the very rim, where `advance` puts it, from slipping out at its first step.
    const double cell = context.setup.cell();
    const int met = context.setup.piece(army.piece).aggressive
                        ? search(troop.position, context.setup.kinds[troop.kind].range + cell)
                        : none;
    return met != none ? met : search(army.anchor, army.radius + cell);
}

void directTroops(Context& context, int index) {
    const Army& army = context.world.armies[index];
    const std::vector<int>& troops = context.world.troops[index];
    double slowest = anywhere;
    for (const int troop : troops)
        slowest = std::min(slowest, context.setup.kinds[context.world.units[troop].kind].speed);
    for (int rank = 0; rank < countOf(troops); ++rank) {
        Unit& troop = context.world.units[troops[rank]];
        troop.speed = army.together && slowest > 0 ? slowest : context.setup.kinds[troop.kind].speed;
        const QPointF post = postOf(context, army, rank, countOf(troops));
        if (const int enemy = enemyFor(context, army, troop); enemy != none)
            assign(context, troops[rank], {.task = Task::Attack, .target = context.world.valueOf(enemy)});
        else if (troop.order.task != Task::Idle || distance(troop.position, post) > context.setup.cell() / 2)
            assign(context, troops[rank], {.task = Task::Move, .point = post});
    }
}

/// The troops have their orders for this tick.
void judgeOrder(Context& context, int index) {
    const Setup& setup = context.setup;
    const Army& army = context.world.armies[index];
    const std::vector<int>& troops = context.world.troops[index];
    bool hasWay = false;
    bool isDone = true;
    for (int rank = 0; rank < countOf(troops); ++rank) {
        const Unit& troop = context.world.units[troops[rank]];
        const bool fights = troop.order.task == Task::Attack;
        const bool canGo = setup.grid.connects(setup.cellOf(troop.position), setup.cellOf(army.anchor));
        hasWay = hasWay || canGo || fights;
        isDone = isDone && !fights &&
                 (!canGo || distance(troop.position, postOf(context, army, rank, countOf(troops))) <= setup.cell());
    }
    if (!hasWay)
        endOrder(context, army.agent, Failure{troops.empty() ? Reason::NoTroops : Reason::NoWay, none, army.anchor});
    else if (isDone)
        endOrder(context, army.agent, std::nullopt);
}

/// Nowhere if there is none within the radius.
QPointF whereEnemyIs(const Context& context, const Army& army, QPointF centre, double radius) {
    const int enemy = nearestEnemyOf(context, army, centre, radius);
    return enemy == none ? nowhere : context.world.units[enemy].position;
}

} // namespace

int nearestEnemyOf(const Context& context, const Army& army, QPointF centre, double radius) {
    return context.neighbours.nearestEnemy(context.setup, army.team, centre, radius, centre);
}

void setAnchor(Context& context, Army& army, const ArmyOrder& order) {
    if (!isSomewhere(order.anchor)) {
        refuseOrder(context, {Reason::NoTarget});
        return;
    }
    if (!isSamePlace(army.anchor, order.anchor) || army.radius != order.radius || army.together != order.together)
        endOrder(context, army.agent, replacedBy(order.word));
    followOrder(context, army.agent);
    army.anchor = order.anchor;
    army.radius = order.radius;
    army.together = order.together;
}

void advance(Context& context, Army& army) {
    if (const QPointF enemy = whereEnemyIs(context, army, army.anchor, anywhere); isSomewhere(enemy))
        setAnchor(context, army, {Word::Advance, army.anchor, distance(army.anchor, enemy)});
    else
        refuseOrder(context, {Reason::NoTarget});
}

void defend(Context& context, Army& army) {
    const QPointF enemy = whereEnemyIs(context, army, army.home, army.range);
    if (isSomewhere(enemy) || army.chasing)
        setAnchor(context, army, {Word::Defend, isSomewhere(enemy) ? enemy : army.home, army.range});
    army.chasing = isSomewhere(enemy);
}

void attackFrontally(Context& context, Army& army) {
    setAnchor(context, army,
              {Word::FrontalAttack, whereEnemyIs(context, army, army.anchor, anywhere), army.range, false});
}

void buyTroop(Context& context, int army, int kindIndex) {
    World& world = context.world;
    const UnitKind& kind = context.setup.kinds[kindIndex];

    const std::optional<Value> building = freeTrainingPlace(context, army, kind);
    const auto expected = countOf(world.troops[army]) + std::ranges::count(world.trainings, army, &Training::army);
    const int team = world.armies[army].team;
    if (!building || expected >= world.armies[army].strength || !lackingResource(context, team, kind).isEmpty())
        return;
    pay(context, team, kind);
    world.trainings.push_back({army, kindIndex, *building, context.now() + toMilliseconds(kind.training)});
}

void directArmies(Context& context) {
    finishTraining(context);
    for (int army = 0; army < countOf(context.world.armies); ++army) {
        respawnTroops(context, army);
        directTroops(context, army);
        if (isOrderOfTask(context.world, context.world.armies[army].agent))
            judgeOrder(context, army);
    }
}

} // namespace sandtable::sim
