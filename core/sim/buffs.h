#pragma once

#include "sim/context.h"

/// Buffs and transformations, which stay on a unit for their skill's duration.
namespace sandtable::sim {

/// `unit` is one of the world's own.
std::span<const Buff> buffsOn(const World& world, const Unit& unit);

/// What a unit's buffs add to one of its stats.
inline double boostOf(const World& world, const Unit& unit, Stat stat) {
    // Every unit asks in every tick, and most worlds have no buff.
    if (world.buffs.empty())
        return 0;
    double sum = 0;
    for (const Buff& buff : buffsOn(world, unit))
        if (const Skill& skill = world.setup->skills[buff.skill];
            skill.effect == SkillEffect::Buff && skill.boosts == stat)
            sum += buff.amount;
    return sum;
}

/// It replaces the unit's buff of the same skill, and a transformation replaces any other.
void addBuff(Context& context, int unit, int skill, double amount);
void removeBuffs(Context& context, int unit);
void expireBuffs(Context& context);

} // namespace sandtable::sim
