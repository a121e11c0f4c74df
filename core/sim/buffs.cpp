#include "sim/buffs.h"

#include "sim/movement.h"

namespace sandtable::sim {
namespace {

bool transforms(const Setup& setup, const Buff& buff) {
    return setup.skills[buff.skill].effect == SkillEffect::Transform;
}

/// The unit keeps its share of health, so that changing back never kills it.
void changeKind(Context& context, int index, int kind) {
    Unit& unit = context.world.units[index];
    const UnitKind& stats = context.setup.kinds[kind];
    const double share = unit.health / unit.maxHealth;
    unit.kind = kind;
    unit.maxHealth = stats.health * (1 + stats.soldiers) * unit.power;
    unit.health = share * unit.maxHealth;
    unit.speed = unit.isBuilding ? 0 : stats.speed;
    // It may move in another way now, or not at all.
    unit.pace = 0;
    forgetPath(context.world, index);
}

void undoBuff(Context& context, const Buff& buff) {
    if (transforms(context.setup, buff))
        changeKind(context, buff.unit, context.world.units[buff.unit].ownKind);
}

} // namespace

std::span<const Buff> buffsOn(const World& world, const Unit& unit) {
    return std::ranges::equal_range(world.buffs, static_cast<int>(&unit - world.units.data()), {}, &Buff::unit);
}

void addBuff(Context& context, int unit, int skill, double amount) {
    const Setup& setup = context.setup;
    std::vector<Buff>& buffs = context.world.buffs;
    const Buff added{unit, skill, amount, context.clock() + toMilliseconds(setup.skills[skill].duration)};
    const auto own = std::ranges::equal_range(buffs, unit, {}, &Buff::unit);
    const auto replaced = std::ranges::find_if(own, [&](const Buff& buff) {
        return buff.skill == skill || (transforms(setup, buff) && transforms(setup, added));
    });
    if (replaced == own.end())
        buffs.insert(own.end(), added);
    else
        *replaced = added;
    if (transforms(setup, added))
        changeKind(context, unit, indexNamed(setup.kinds, setup.skills[skill].becomes));
}

void removeBuffs(Context& context, int unit) {
    const auto own = std::ranges::equal_range(context.world.buffs, unit, {}, &Buff::unit);
    for (const Buff& buff : own)
        undoBuff(context, buff);
    context.world.buffs.erase(own.begin(), own.end());
}

void expireBuffs(Context& context) {
    const auto isOver = [&](const Buff& buff) { return buff.endsAt <= context.clock(); };
    for (const Buff& buff : context.world.buffs) {
        if (!isOver(buff))
            continue;
        undoBuff(context, buff);
        if (const int agent = context.world.units[buff.unit].agent; agent != none)
            context.record(Happening::Kind::WoreOff, agent, buff.unit, buff.skill);
    }
    std::erase_if(context.world.buffs, isOver);
}

} // namespace sandtable::sim
