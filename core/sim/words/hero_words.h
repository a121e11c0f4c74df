#pragma once

#include "sim/buffs.h"
#include "sim/heroes.h"
#include "sim/measures.h"
#include "sim/movement.h"
#include "sim/words/calls.h"

namespace sandtable::sim::words {

/// At the second argument of `cast` or `useItem`.
inline Order aimedCast(const ActionCall& call, int skill) {
    Order order{.task = Task::Cast, .skill = skill, .point = nowhere};
    if (call.has(1) && call.typeOf(1) == expr::Base::Position)
        order.point = call.point(1);
    else
        order.target = call.argument(1);
    return order;
}

inline Value readySkill(const SensorCall& call) {
    const Setup& setup = call.setup;
    for (const int skill : setup.skillsOfKind[call.unit().ownKind])
        if (setup.effects[static_cast<int>(setup.skills[skill].effect)] == call.argument(0) &&
            canCast(call.context, call.unit(), skill))
            return setup.skillNames[skill];
    return {};
}

// clang-format off
inline constexpr Implementation ofHeroes[] = {
    {Word::Level, [](const SensorCall& call) { return call.ofSubject(&Unit::level); }},
    {Word::Mana, [](const SensorCall& call) { return call.ofSubject(&Unit::mana); }},
    {Word::ManaPercent, [](const SensorCall& call) {
        return call.ofSubject([](const Unit& unit) {
            return unit.maxMana > 0 ? percentOf(unit.mana, unit.maxMana) : 0;
        });
    }},
    {Word::IsHero, [](const SensorCall& call) {
        return Value::ofTruth(call.subject() && call.setup.kinds[call.subject()->ownKind].hero);
    }},
    {Word::IsStunned, [](const SensorCall& call) {
        return Value::ofTruth(call.subject() && call.context.isStunned(*call.subject()));
    }},
    {Word::HasBuff, [](const SensorCall& call) {
        const Unit* unit = call.has(1) ? call.world.find(call.argument(1)) : &call.unit();
        return Value::ofTruth(unit && std::ranges::count(buffsOn(call.world, *unit), call.skill(), &Buff::skill) > 0);
    }},
    {Word::CanLearn, [](const SensorCall& call) { return Value::ofTruth(canLearn(call.context, call.unit())); }},
    {Word::SkillLevel, [](const SensorCall& call) {
        return Value::ofNumber(rankOf(call.context, call.unit(), call.skill()));
    }},
    {Word::CanCast, [](const SensorCall& call) {
        return Value::ofTruth(canCast(call.context, call.unit(), call.skill()));
    }},
    {Word::ReadySkill, readySkill},
    {Word::NearestItem, [](const SensorCall& call) {
        const Unit& unit = call.unit();
        const int item = nearestItem(call.context, unit.position, call.setup.kinds[unit.kind].sight, call.argument(0));
        return positionValue(positionOfPiece(call.setup, call.world, item));
    }},
    {Word::HasItem, [](const SensorCall& call) {
        return Value::ofTruth(pocketWith(call.context, call.unit(), call.argument(0)) != none);
    }},
    {Word::HasRoom, [](const SensorCall& call) { return Value::ofTruth(hasRoom(call.context, call.unit())); }},
    {Word::Learn, [](const ActionCall& call) {
        if (call.skill() != none || !call.has(0))
            learn(call.context, call.agent.unit, call.skill());
    }},
    {Word::Cast, [](const ActionCall& call) {
        orderCast(call.context, call.agent.unit, aimedCast(call, call.skill()));
    }},
    {Word::PickUp, [](const ActionCall& call) {
        const QPointF there = call.point(0);
        const int item = isSomewhere(there) ? nearestItem(call.context, there, call.setup.cell()) : none;
        call.orderIf(item != none, {.task = Task::Take, .piece = item}, Reason::NoItem);
    }},
    {Word::UseItem, [](const ActionCall& call) {
        useItem(call.context, call.agent.unit, call.argument(0), aimedCast(call, none));
    }},
};
// clang-format on

} // namespace sandtable::sim::words
