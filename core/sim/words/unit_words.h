#pragma once

#include "sim/measures.h"
#include "sim/movement.h"
#include "sim/words/calls.h"

namespace sandtable::sim::words {

template <Task task>
void orderTowards(const ActionCall& call) {
    call.orderIf(isSomewhere(call.point(0)), {.task = task, .point = call.point(0)});
}

/// The next cell in the direction that is the argument, or else the unit's own.
inline QPoint cellAhead(const SensorCall& call) {
    return call.setup.cellOf(call.unit().position) +
           (call.direction() == none ? QPoint() : nav::steps[call.direction()]);
}

// clang-format off
inline constexpr Implementation ofUnits[] = {
    {Word::Me, [](const SensorCall& call) { return call.world.valueOf(call.agent.unit); }},
    {Word::Health, [](const SensorCall& call) { return call.ofSubject(&Unit::health); }},
    {Word::MaxHealth, [](const SensorCall& call) { return call.ofSubject(&Unit::maxHealth); }},
    {Word::HealthPercent, [](const SensorCall& call) { return call.ofSubject(healthPercentOf); }},
    {Word::CanSee, [](const SensorCall& call) {
        return Value::ofTruth(canSee(call.setup, call.unit(), call.point(0)));
    }},
    {Word::Visible, [](const SensorCall& call) {
        return call.filtered([&](const Unit& other) { return canSee(call.setup, call.unit(), other.position); });
    }},
    {Word::CanReach, [](const SensorCall& call) {
        const Setup& setup = call.setup;
        return Value::ofTruth(setup.grid.connects(setup.cellOf(call.unit().position), setup.cellOf(call.point(0))));
    }},
    {Word::InRange, [](const SensorCall& call) {
        const Unit* target = call.world.findAlive(call.argument(0));
        return Value::ofTruth(target && isInRange(call.setup, call.unit(), *target));
    }},
    {Word::Target, [](const SensorCall& call) { return call.unit().order.target; }},
    {Word::Attacker, [](const SensorCall& call) { return call.unit().attacker; }},
    {Word::IsMoving, [](const SensorCall& call) { return Value::ofTruth(!call.world.paths[call.agent.unit].empty()); }},
    {Word::IsBlocked, [](const SensorCall& call) { return Value::ofTruth(call.unit().blocked); }},
    {Word::HasOrder, [](const SensorCall& call) { return Value::ofTruth(call.unit().order.task != Task::Idle); }},
    {Word::Goal, [](const SensorCall& call) {
        return positionValue(positionOfPiece(call.setup, call.world, call.unit().exit));
    }},
    {Word::MoveTo, orderTowards<Task::Move>},
    {Word::FlowTo, orderTowards<Task::Flow>},
    {Word::FleeFrom, orderTowards<Task::Flee>},
    {Word::LookAt, [](const ActionCall& call) {
        if (isSomewhere(call.point(0)))
            lookAt(call.unit(), call.point(0));
    }},
    {Word::Patrol, [](const ActionCall& call) {
        call.orderIf(call.piece(0) != none, {.task = Task::Patrol, .piece = call.piece(0)});
    }},
    {Word::Take, [](const ActionCall& call) {
        call.orderIf(call.piece(0) != none && call.setup.piece(call.piece(0)).type == PieceType::Item,
                     {.task = Task::Take, .piece = call.piece(0)}, Reason::NoItem);
    }},
    {Word::Attack, [](const ActionCall& call) {
        call.orderIf(call.world.findAlive(call.argument(0)) && slotIn(call.argument(0)) != call.agent.unit,
                     {.task = Task::Attack, .target = call.argument(0)});
    }},
    {Word::Wander, [](const ActionCall& call) {
        assign(call.context, call.agent.unit, {.task = Task::Wander, .radius = std::fmax(0, call.number(0))});
    }},
    {Word::Stop, [](const ActionCall& call) { assign(call.context, call.agent.unit, {}); }},
    {Word::Heal, [](const ActionCall& call) {
        call.unit().health = std::fmax(0, std::fmin(call.unit().maxHealth, call.unit().health + call.number(0)));
    }},
};
// clang-format on

// clang-format off
inline constexpr Implementation onGrid[] = {
    {Word::Facing, [](const SensorCall& call) { return call.setup.directions[directionAlong(call.unit().facing)]; }},
    {Word::DirectionTo, [](const SensorCall& call) {
        const QPointF way = call.point(0) - call.unit().position;
        return call.argument(0) == Value() ? Value() : call.setup.directions[directionAlong(way)];
    }},
    {Word::IsFree, [](const SensorCall& call) { return Value::ofTruth(isVacant(call.context, cellAhead(call))); }},
    {Word::TerrainAt, [](const SensorCall& call) {
        const Setup& setup = call.setup;
        const QPoint cell = cellAhead(call);
        return setup.grid.contains(cell) ? setup.terrainNames[setup.grid.terrainOf(setup.grid.indexOf(cell))] : Value();
    }},
    {Word::MovesLeft, [](const SensorCall& call) {
        return Value::ofNumber(call.world.turn.agent == call.unit().agent ? call.world.turn.points : 0);
    }},
    {Word::Face, [](const ActionCall& call) {
        if (call.direction() != none)
            call.unit().facing = nav::steps[call.direction()];
    }},
    {Word::Step, [](const ActionCall& call) {
        if (call.direction() != none)
            stepTowards(call.context, call.agent.unit, call.direction());
        else
            refuseOrder(call.context, {Reason::NoTarget});
    }},
    {Word::EndTurn, [](const ActionCall& call) { call.world.turn.points = 0; }},
};
// clang-format on

} // namespace sandtable::sim::words
