#pragma once

#include "base/lists.h"
#include "sim/armies.h"
#include "sim/measures.h"
#include "sim/words/calls.h"

namespace sandtable::sim::words {

inline int leadersOf(const SensorCall& call) {
    return countOf(call.world.troops[call.agent.army]);
}

/// An argument that is not below 0, or else the army's range.
inline double lengthIn(const ActionCall& call, std::size_t index) {
    return call.has(index) ? std::fmax(0, call.number(index)) : call.army().range;
}

inline int wholeIn(double number, int most) {
    return static_cast<int>(std::fmin(most, std::fmax(0, std::floor(number))));
}

inline int kindIn(const ActionCall& call) {
    return call.setup.kindNames.indexOf(call.argument(0));
}

// clang-format off
inline constexpr Implementation ofArmies[] = {
    {Word::Leaders, [](const SensorCall& call) { return Value::ofNumber(leadersOf(call)); }},
    {Word::Strength, [](const SensorCall& call) { return Value::ofNumber(call.army().strength); }},
    {Word::HasFullStrength, [](const SensorCall& call) {
        return Value::ofTruth(leadersOf(call) >= call.army().strength);
    }},
    {Word::IsWeak, [](const SensorCall& call) { return Value::ofTruth(leadersOf(call) < call.army().strength); }},
    {Word::IsVeryWeak, [](const SensorCall& call) {
        return Value::ofTruth(3 * leadersOf(call) < call.army().strength);
    }},
    {Word::IsDead, [](const SensorCall& call) { return Value::ofTruth(leadersOf(call) == 0); }},
    {Word::ClosestEnemy, [](const SensorCall& call) {
        const Army& army = call.army();
        return call.world.valueOf(nearestEnemyOf(call.context, army, army.home, call.numberOr(0, army.range)));
    }},
    {Word::Anchor, [](const SensorCall& call) { return positionValue(call.army().anchor); }},
    {Word::Radius, [](const SensorCall& call) { return Value::ofNumber(call.army().radius); }},
    {Word::Range, [](const SensorCall& call) { return Value::ofNumber(call.army().range); }},
    {Word::IsRefreshing, [](const SensorCall& call) {
        return Value::ofTruth(indexWhere(call.world.trainings, &Training::army, call.agent.army) >= 0);
    }},
    {Word::EnemiesInArea, [](const SensorCall& call) {
        return Value::ofTruth(nearestEnemyOf(call.context, call.army(), call.point(0), call.number(1)) != none);
    }},
    {Word::IsNear, [](const SensorCall& call) {
        return Value::ofTruth(std::ranges::any_of(call.world.troops[call.agent.army], [&](int unit) {
            return gap(call.world.units[unit].position, call.point(0)) < call.numberOr(1, call.army().range);
        }));
    }},
    {Word::Advance, [](const ActionCall& call) { advance(call.context, call.army()); }},
    {Word::Defend, [](const ActionCall& call) { defend(call.context, call.army()); }},
    {Word::FrontalAttack, [](const ActionCall& call) { attackFrontally(call.context, call.army()); }},
    {Word::Retreat, [](const ActionCall& call) {
        setAnchor(call.context, call.army(), {Word::Retreat, call.army().home, lengthIn(call, 0)});
    }},
    {Word::Redeploy, [](const ActionCall& call) {
        setAnchor(call.context, call.army(), {Word::Redeploy, call.point(0), lengthIn(call, 1)});
    }},
    {Word::Synchronize, [](const ActionCall& call) {
        if (const int other = slotIn(call.argument(0)); other >= 0)
            setAnchor(call.context, call.world.armies[other],
                      {Word::Synchronize, positionOfArmy(call.world, call.agent.army), call.army().range});
    }},
    {Word::SetRange, [](const ActionCall& call) { call.army().range = lengthIn(call, 0); }},
    {Word::SetRadius, [](const ActionCall& call) { call.army().radius = lengthIn(call, 0); }},
    {Word::SetStrength, [](const ActionCall& call) { call.army().strength = wholeIn(call.number(0), 1000); }},
    {Word::Enlarge, [](const ActionCall& call) {
        const QPointF there = call.has(1) ? call.point(1) : call.army().home;
        if (kindIn(call) != none && isSomewhere(there))
            spawnTroop(call.setup, call.world, call.agent.army, kindIn(call), there);
    }},
    {Word::BuyTroop, [](const ActionCall& call) {
        if (kindIn(call) != none)
            buyTroop(call.context, call.agent.army, kindIn(call));
    }},
    {Word::Upgrade, [](const ActionCall& call) {
        if (const int kind = kindIn(call); kind != none) {
            int& upgrades = call.world.upgrades[call.army().team * call.setup.kinds.size() + kind];
            upgrades += wholeIn(call.number(1), call.setup.kinds[kind].tiers - 1 - upgrades);
        }
    }},
};
// clang-format on

} // namespace sandtable::sim::words
