#include "sim/heroes.h"

#include "base/lists.h"
#include "sim/buffs.h"
#include "sim/measures.h"
#include "sim/movement.h"

namespace sandtable::sim {
namespace {

/// Which of its kind's skills this is.
int placeOfSkill(const Setup& setup, const Unit& unit, int skill) {
    const std::vector<int>& own = setup.skillsOfKind[unit.ownKind];
    const auto found = std::ranges::find(own, skill);
    return found == own.end() ? none : static_cast<int>(found - own.begin());
}

/// A transformation has no amount to grow, so it is learned once.
bool isLearnable(const Context& context, const Unit& unit, int place) {
    const Skill& skill = context.setup.skills[context.setup.skillsOfKind[unit.ownKind][place]];
    return unit.level >= skill.level &&
           (skill.effect != SkillEffect::Transform || context.world.heroes[unit.hero].ranks[place] == 0);
}

/// The place of the skill that a hero would learn next, or `none`.
int nextToLearn(const Context& context, const Unit& unit) {
    const auto& ranks = context.world.heroes[unit.hero].ranks;
    int next = none;
    for (int place = 0; place < countOf(context.setup.skillsOfKind[unit.ownKind]); ++place)
        if (isLearnable(context, unit, place) && (next == none || ranks[place] < ranks[next]))
            next = place;
    return next;
}

bool isDrink(const ItemKind& item) {
    return item.category == ItemCategory::Health || item.category == ItemCategory::Mana;
}

bool isReady(const Context& context, const Unit& unit, const Order& order) {
    if (order.pocket == none)
        return canCast(context, unit, order.skill);
    const Hero& hero = context.world.heroes[unit.hero];
    return unit.isAlive() && !context.isStunned(unit) && hero.pockets[order.pocket] != none &&
           context.clock() >= hero.itemsReadyAt[order.pocket];
}

bool affects(const Setup& setup, const Skill& skill, const Unit& caster, const Unit& other) {
    return skill.isFriendly() ? setup.stance(caster.team, other.team) == Stance::Ally
                              : setup.isHostile(caster.team, other.team);
}

void applySkill(Context& context, int caster, int row, double amount, int index) {
    const Skill& skill = context.setup.skills[row];
    Unit& target = context.world.units[index];
    if (!skill.isFriendly())
        target.attacker = context.world.valueOf(caster);
    switch (skill.effect) {
    case SkillEffect::Damage: target.health -= amount; break;
    case SkillEffect::Heal: target.health = std::min(target.maxHealth, target.health + amount); break;
    case SkillEffect::Stun:
        target.stunnedUntil = std::max(target.stunnedUntil, context.clock() + toMilliseconds(amount));
        break;
    case SkillEffect::Buff:
    case SkillEffect::Transform: addBuff(context, index, row, amount); break;
    }
}

void drink(Context& context, int index, int pocket) {
    Unit& unit = context.world.units[index];
    const int row = std::exchange(context.world.heroes[unit.hero].pockets[pocket], none);
    const ItemKind& item = context.setup.items[row];
    if (item.category == ItemCategory::Health)
        unit.health = std::min(unit.maxHealth, unit.health + item.amount);
    else
        unit.mana = std::min(unit.maxMana, unit.mana + item.amount);
    context.record(Happening::Kind::Drank, unit.agent, index, row);
}

/// Pays for a cast, and gives the rank at which it is made. An item casts at the first, and takes no mana.
int payForCast(Context& context, int index, const Order& order) {
    Unit& unit = context.world.units[index];
    Hero& hero = context.world.heroes[unit.hero];
    const Skill& skill = context.setup.skills[order.skill];
    const Milliseconds readyAt = context.clock() + toMilliseconds(skill.cooldown);
    if (order.pocket == none) {
        unit.mana -= skill.cost;
        hero.skillsReadyAt[placeOfSkill(context.setup, unit, order.skill)] = readyAt;
        return rankOf(context, unit, order.skill);
    }
    if (isDrink(context.setup.items[hero.pockets[order.pocket]]))
        drink(context, index, order.pocket);
    else
        hero.itemsReadyAt[order.pocket] = readyAt;
    return 1;
}

void castNow(Context& context, int index, const Order& order, QPointF where) {
    World& world = context.world;
    const Unit& unit = world.units[index];
    const Skill& skill = context.setup.skills[order.skill];
    const double amount = skill.amount * (1 + payForCast(context, index, order)) / 2;
    const auto touch = [&](int other) {
        if (world.units[other].isAlive() && affects(context.setup, skill, unit, world.units[other]))
            applySkill(context, index, order.skill, amount, other);
    };
    if (skill.radius == 0 && (order.target != Value() || skill.target == Aim::None))
        touch(skill.target == Aim::None ? index : slotIn(order.target));
    else
        context.neighbours.forEachWithin(world, where, std::max(skill.radius, context.setup.cell() / 2), touch);
    world.visualEffects.push_back({index, order.skill, unit.position, where, skill.radius, context.now()});
    context.record(Happening::Kind::Cast, unit.agent, index, order.skill);
}

} // namespace

bool canLearn(const Context& context, const Unit& unit) {
    return context.setup.kinds[unit.ownKind].hero && context.world.heroes[unit.hero].learned < unit.level &&
           nextToLearn(context, unit) != none;
}

void learn(Context& context, int index, int skill) {
    const Unit& unit = context.world.units[index];
    if (!canLearn(context, unit))
        return;
    Hero& hero = context.world.heroes[unit.hero];
    const int place = skill == none ? nextToLearn(context, unit) : placeOfSkill(context.setup, unit, skill);
    if (place == none || !isLearnable(context, unit, place))
        return;
    ++hero.ranks[place];
    ++hero.learned;
    context.record(Happening::Kind::Learned, unit.agent, index, context.setup.skillsOfKind[unit.ownKind][place]);
}

int rankOf(const Context& context, const Unit& unit, int skill) {
    const int place = placeOfSkill(context.setup, unit, skill);
    return place == none ? 0 : context.world.heroes[unit.hero].ranks[place];
}

bool canCast(const Context& context, const Unit& unit, int skill) {
    return rankOf(context, unit, skill) > 0 && unit.isAlive() && !context.isStunned(unit) &&
           unit.mana >= context.setup.skills[skill].cost &&
           context.clock() >= context.world.heroes[unit.hero].skillsReadyAt[placeOfSkill(context.setup, unit, skill)];
}

QPointF aimOf(const World& world, const Order& order) {
    if (order.target == Value())
        return order.point;
    const Unit* target = world.findAlive(order.target);
    return target ? target->position : nowhere;
}

void orderCast(Context& context, int index, Order order) {
    const Unit& unit = context.world.units[index];
    if (!isReady(context, unit, order)) {
        refuseOrder(context, {Reason::NotReady});
        return;
    }
    const Skill& skill = context.setup.skills[order.skill];
    if (skill.target == Aim::None) {
        castNow(context, index, order, unit.position);
        return;
    }
    const Unit* target = context.world.findAlive(order.target);
    order.point = aimOf(context.world, order);
    if (skill.target == Aim::Area)
        order.target = {};
    if (isSomewhere(order.point) &&
        (skill.target != Aim::Unit || (target && affects(context.setup, skill, unit, *target))))
        assign(context, index, order);
    else
        refuseOrder(context, {Reason::NoTarget});
}

bool castIfInRange(Context& context, int index) {
    const Unit& unit = context.world.units[index];
    const Order order = unit.order;
    const QPointF where = aimOf(context.world, order);
    if (!reaches(context.setup, unit, where, context.setup.skills[order.skill].range))
        return false;
    const bool casts = isReady(context, unit, order);
    endOrder(context, unit.agent, casts ? std::nullopt : Ending(Failure{Reason::NotReady}));
    assign(context, index, {});
    if (!casts)
        return false;
    lookAt(context.world.units[index], where);
    castNow(context, index, order, where);
    return true;
}

int nearestItem(const Context& context, QPointF position, double radius, Value category) {
    const Setup& setup = context.setup;
    int nearest = none;
    for (const int piece : setup.itemPieces) {
        const double away = distance(setup.piece(piece).at, position);
        if (context.world.pieceStates[piece].taken != 0 || !(away <= radius))
            continue;
        const ItemKind* item = findNamed(setup.items, setup.piece(piece).kind);
        if (category == Value() || (item && setup.categories[static_cast<int>(item->category)] == category)) {
            nearest = piece;
            radius = away;
        }
    }
    return nearest;
}

bool hasRoom(const Context& context, const Unit& unit) {
    return context.setup.kinds[unit.ownKind].hero &&
           std::ranges::count(context.world.heroes[unit.hero].pockets, none) > 0;
}

int pocketWith(const Context& context, const Unit& unit, Value category) {
    for (int pocket = 0; pocket < pocketCount && unit.hero != none; ++pocket)
        if (const int item = context.world.heroes[unit.hero].pockets[pocket];
            item != none && context.setup.categories[static_cast<int>(context.setup.items[item].category)] == category)
            return pocket;
    return none;
}

double bonusOf(const Context& context, const Unit& unit, ItemCategory category) {
    double sum = 0;
    if (unit.hero != none)
        for (const int item : context.world.heroes[unit.hero].pockets)
            if (item != none && context.setup.items[item].category == category)
                sum += context.setup.items[item].amount;
    return sum;
}

bool takeItem(Context& context, int index, int piece) {
    const Unit& unit = context.world.units[index];
    const int item = indexNamed(context.setup.items, context.setup.piece(piece).kind);
    if (item != none && context.setup.kinds[unit.ownKind].hero) {
        if (!hasRoom(context, unit))
            return false;
        *std::ranges::find(context.world.heroes[unit.hero].pockets, none) = item;
    }
    context.world.pieceStates[piece] = {.taken = 1, .takenAt = context.clock()};
    context.record(Happening::Kind::Took, unit.agent, index, piece);
    return true;
}

void useItem(Context& context, int index, Value category, Order aim) {
    const Unit& unit = context.world.units[index];
    for (aim.pocket = 0; aim.pocket < pocketCount && unit.hero != none; ++aim.pocket) {
        if (!isReady(context, unit, aim))
            continue;
        const ItemKind& item = context.setup.items[context.world.heroes[unit.hero].pockets[aim.pocket]];
        aim.skill = item.skill.isEmpty() ? none : indexNamed(context.setup.skills, item.skill);
        if (context.setup.categories[static_cast<int>(item.category)] != category ||
            (aim.skill == none && !isDrink(item)))
            continue;
        if (aim.skill == none)
            drink(context, index, aim.pocket);
        else
            orderCast(context, index, aim);
        return;
    }
    refuseOrder(context, {pocketWith(context, unit, category) == none ? Reason::NoItem : Reason::NotReady});
}

void awardExperience(Context& context, const Unit& fallen) {
    constexpr double perLevel = 100;
    World& world = context.world;
    const auto witnesses = [&](const Unit& unit) {
        return context.setup.kinds[unit.ownKind].hero && unit.health > 0 &&
               context.setup.isHostile(unit.team, fallen.team) &&
               distance(unit.position, fallen.position) <= context.setup.kinds[unit.kind].sight;
    };
    const auto sharing = world.heroes.empty() ? 0 : std::ranges::count_if(world.units, witnesses);
    for (int index = 0; index < countOf(world.units) && sharing > 0; ++index) {
        Unit& unit = world.units[index];
        if (!witnesses(unit))
            continue;
        double& experience = world.heroes[unit.hero].experience;
        experience +=
            fallen.level * perLevel * (context.setup.kinds[fallen.kind].hero ? 1 : 0.5) / static_cast<double>(sharing);
        while (unit.level < highestLevel && experience >= unit.level * perLevel) {
            experience -= unit.level * perLevel;
            setLevel(context.setup, unit, unit.level + 1);
            context.record(Happening::Kind::Levelled, unit.agent, index, unit.level);
        }
    }
}

} // namespace sandtable::sim
