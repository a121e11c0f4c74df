#include "sim/heroes.h"

#include "base/lists.h"
#include "sim/movement.h"
#include "sim/senses.h"

namespace sandtable::sim {
namespace {

/// Which of its kind's skills this is.
int placeOfSkill(const Stage& stage, const Unit& unit, int skill) {
    const std::vector<int>& own = stage.skillsOfKind[unit.kind];
    const auto found = std::ranges::find(own, skill);
    return found == own.end() ? none : static_cast<int>(found - own.begin());
}

bool isDrink(const ItemKind& item) {
    return item.category == ItemCategory::Health || item.category == ItemCategory::Mana;
}

bool isReady(const Board& board, const Unit& unit, const Order& order) {
    if (order.pocket == none)
        return canCast(board, unit, order.skill);
    const Hero& hero = board.world.heroes[unit.hero];
    return unit.isAlive() && !board.isStunned(unit) && hero.pockets[order.pocket] != none &&
           board.clock() >= hero.itemsReadyAt[order.pocket];
}

bool affects(const Stage& stage, const Skill& skill, const Unit& caster, const Unit& other) {
    return skill.effect == SkillEffect::Heal ? stage.stance(caster.team, other.team) == Stance::Ally
                                             : stage.isHostile(caster.team, other.team);
}

void applySkill(Board& board, int caster, const Skill& skill, double amount, Unit& target) {
    if (skill.effect == SkillEffect::Heal) {
        target.health = std::min(target.maxHealth, target.health + amount);
        return;
    }
    target.attacker = board.world.valueOf(caster);
    if (skill.effect == SkillEffect::Damage)
        target.health -= amount;
    else
        target.stunnedUntil = std::max(target.stunnedUntil, board.clock() + toMilliseconds(amount));
}

void drink(Board& board, int index, int pocket) {
    Unit& unit = board.world.units[index];
    const int row = std::exchange(board.world.heroes[unit.hero].pockets[pocket], none);
    const ItemKind& item = board.stage.items[row];
    if (item.category == ItemCategory::Health)
        unit.health = std::min(unit.maxHealth, unit.health + item.amount);
    else
        unit.mana = std::min(unit.maxMana, unit.mana + item.amount);
    board.record(Happening::Kind::Drank, unit.agent, index, row);
}

/// Pays for a cast, and gives the rank at which it is made. An item casts at the first, and takes no mana.
int payForCast(Board& board, int index, const Order& order) {
    Unit& unit = board.world.units[index];
    Hero& hero = board.world.heroes[unit.hero];
    const Skill& skill = board.stage.skills[order.skill];
    const Milliseconds readyAt = board.clock() + toMilliseconds(skill.cooldown);
    if (order.pocket == none) {
        unit.mana -= skill.cost;
        hero.skillsReadyAt[placeOfSkill(board.stage, unit, order.skill)] = readyAt;
        return rankOf(board, unit, order.skill);
    }
    if (isDrink(board.stage.items[hero.pockets[order.pocket]]))
        drink(board, index, order.pocket);
    else
        hero.itemsReadyAt[order.pocket] = readyAt;
    return 1;
}

void castNow(Board& board, int index, const Order& order, QPointF where) {
    World& world = board.world;
    const Unit& unit = world.units[index];
    const Skill& skill = board.stage.skills[order.skill];
    const double amount = skill.amount * (1 + payForCast(board, index, order)) / 2;
    const auto touch = [&](int other) {
        if (world.units[other].isAlive() && affects(board.stage, skill, unit, world.units[other]))
            applySkill(board, index, skill, amount, world.units[other]);
    };
    if (skill.radius == 0 && (order.target != Value() || skill.target == Aim::None))
        touch(skill.target == Aim::None ? index : slotIn(order.target));
    else
        board.neighbours.forEachWithin(world, where, std::max(skill.radius, board.stage.cell() / 2), touch);
    world.marks.push_back({index, order.skill, unit.position, where, skill.radius, board.now()});
    board.record(Happening::Kind::Cast, unit.agent, index, order.skill);
}

} // namespace

bool canLearn(const Board& board, const Unit& unit) {
    const UnitKind& kind = board.stage.kinds[unit.kind];
    return kind.hero && !kind.skills.isEmpty() && board.world.heroes[unit.hero].learned < unit.level;
}

void learn(Board& board, int index, int skill) {
    const Unit& unit = board.world.units[index];
    if (!canLearn(board, unit))
        return;
    Hero& hero = board.world.heroes[unit.hero];
    const std::vector<int>& own = board.stage.skillsOfKind[unit.kind];
    const std::span ranks = std::span(hero.ranks).first(own.size());
    const auto place =
        skill == none ? std::ranges::min_element(ranks) - ranks.begin() : placeOfSkill(board.stage, unit, skill);
    if (place == none)
        return;
    ++ranks[place];
    ++hero.learned;
    board.record(Happening::Kind::Learned, unit.agent, index, own[place]);
}

int rankOf(const Board& board, const Unit& unit, int skill) {
    const int place = placeOfSkill(board.stage, unit, skill);
    return place == none ? 0 : board.world.heroes[unit.hero].ranks[place];
}

bool canCast(const Board& board, const Unit& unit, int skill) {
    return rankOf(board, unit, skill) > 0 && unit.isAlive() && !board.isStunned(unit) &&
           unit.mana >= board.stage.skills[skill].cost &&
           board.clock() >= board.world.heroes[unit.hero].skillsReadyAt[placeOfSkill(board.stage, unit, skill)];
}

QPointF aimOf(const World& world, const Order& order) {
    if (order.target == Value())
        return order.point;
    const Unit* target = world.findAlive(order.target);
    return target ? target->position : nowhere;
}

void orderCast(Board& board, int index, Order order) {
    const Unit& unit = board.world.units[index];
    if (!isReady(board, unit, order))
        return;
    const Skill& skill = board.stage.skills[order.skill];
    if (skill.target == Aim::None) {
        castNow(board, index, order, unit.position);
        return;
    }
    const Unit* target = board.world.findAlive(order.target);
    order.point = aimOf(board.world, order);
    if (skill.target == Aim::Area)
        order.target = {};
    if (isSomewhere(order.point) &&
        (skill.target != Aim::Unit || (target && affects(board.stage, skill, unit, *target))))
        assign(board, index, order);
}

bool castIfInRange(Board& board, int index) {
    const Unit& unit = board.world.units[index];
    const Order order = unit.order;
    const QPointF where = aimOf(board.world, order);
    if (!reaches(board.stage, unit, where, board.stage.skills[order.skill].range))
        return false;
    assign(board, index, {});
    if (!isReady(board, unit, order))
        return false;
    lookAt(board.world.units[index], where);
    castNow(board, index, order, where);
    return true;
}

int nearestItem(const Board& board, QPointF position, double radius, Value category) {
    const Stage& stage = board.stage;
    int nearest = none;
    for (const int piece : stage.itemPieces) {
        const double away = distance(stage.piece(piece).at, position);
        if (board.world.presences[piece].taken != 0 || !(away <= radius))
            continue;
        const ItemKind* item = findNamed(stage.items, stage.piece(piece).kind);
        if (category == Value() || (item && stage.categories[static_cast<int>(item->category)] == category)) {
            nearest = piece;
            radius = away;
        }
    }
    return nearest;
}

bool hasRoom(const Board& board, const Unit& unit) {
    return board.stage.kinds[unit.kind].hero && std::ranges::count(board.world.heroes[unit.hero].pockets, none) > 0;
}

int pocketWith(const Board& board, const Unit& unit, Value category) {
    for (int pocket = 0; pocket < pocketCount && unit.hero != none; ++pocket)
        if (const int item = board.world.heroes[unit.hero].pockets[pocket];
            item != none && board.stage.categories[static_cast<int>(board.stage.items[item].category)] == category)
            return pocket;
    return none;
}

double bonusOf(const Board& board, const Unit& unit, ItemCategory category) {
    double sum = 0;
    if (unit.hero != none)
        for (const int item : board.world.heroes[unit.hero].pockets)
            if (item != none && board.stage.items[item].category == category)
                sum += board.stage.items[item].amount;
    return sum;
}

void takeItem(Board& board, int index, int piece) {
    const Unit& unit = board.world.units[index];
    const int item = indexNamed(board.stage.items, board.stage.piece(piece).kind);
    if (item != none && board.stage.kinds[unit.kind].hero) {
        if (!hasRoom(board, unit))
            return;
        *std::ranges::find(board.world.heroes[unit.hero].pockets, none) = item;
    }
    board.world.presences[piece] = {.taken = 1, .takenAt = board.clock()};
    board.record(Happening::Kind::Took, unit.agent, index, piece);
}

void useItem(Board& board, int index, Value category, Order aim) {
    const Unit& unit = board.world.units[index];
    for (aim.pocket = 0; aim.pocket < pocketCount && unit.hero != none; ++aim.pocket) {
        if (!isReady(board, unit, aim))
            continue;
        const ItemKind& item = board.stage.items[board.world.heroes[unit.hero].pockets[aim.pocket]];
        aim.skill = item.skill.isEmpty() ? none : indexNamed(board.stage.skills, item.skill);
        if (board.stage.categories[static_cast<int>(item.category)] != category ||
            (aim.skill == none && !isDrink(item)))
            continue;
        if (aim.skill == none)
            drink(board, index, aim.pocket);
        else
            orderCast(board, index, aim);
        return;
    }
}

void awardExperience(Board& board, const Unit& fallen) {
    constexpr double perLevel = 100;
    World& world = board.world;
    const auto witnesses = [&](const Unit& unit) {
        const UnitKind& kind = board.stage.kinds[unit.kind];
        return kind.hero && unit.health > 0 && board.stage.isHostile(unit.team, fallen.team) &&
               distance(unit.position, fallen.position) <= kind.sight;
    };
    const auto sharing = world.heroes.empty() ? 0 : std::ranges::count_if(world.units, witnesses);
    for (int index = 0; index < countOf(world.units) && sharing > 0; ++index) {
        Unit& unit = world.units[index];
        if (!witnesses(unit))
            continue;
        double& experience = world.heroes[unit.hero].experience;
        experience +=
            fallen.level * perLevel * (board.stage.kinds[fallen.kind].hero ? 1 : 0.5) / static_cast<double>(sharing);
        while (unit.level < highestLevel && experience >= unit.level * perLevel) {
            experience -= unit.level * perLevel;
            setLevel(board.stage, unit, unit.level + 1);
            board.record(Happening::Kind::Levelled, unit.agent, index, unit.level);
        }
    }
}

} // namespace sandtable::sim
