#pragma once

#include "base/lists.h"
#include "sim/events.h"
#include "sim/measures.h"
#include "sim/words/calls.h"

namespace sandtable::sim::words {

inline Value numberedWaypoint(const SensorCall& call) {
    if (call.piece(0) == none)
        return {};
    const Piece& route = call.setup.piece(call.piece(0));
    const double count = countOf(route.points) + 1;
    const double index = std::floor(call.number(1)) - 1;
    const double wrapped = index - std::floor(index / count) * count;
    return positionValue(wrapped >= 0 && wrapped < count ? waypointOf(route, static_cast<int>(wrapped)) : nowhere);
}

inline bool isStillThere(const World& world, const PieceState& piece) {
    if (piece.army != none)
        return !world.troops[piece.army].empty();
    return piece.unit == none ? piece.taken == 0 : world.units[piece.unit].isAlive();
}

inline Value turned(const SensorCall& call, int quarters) {
    return call.direction() == none ? Value() : call.setup.directions[(call.direction() + quarters) % 4];
}

inline void tell(const ActionCall& call) {
    const World& world = call.world;
    const Value who = call.argument(0);
    const auto send = [&](int agent) {
        deliverEvent(call.context, agent, call.program(), call.argument(1), call.arguments.subspan(2));
    };
    if (call.typeOf(0) == expr::Base::Group) {
        for (const int unit : call.groups.membersOf(who))
            send(agentOf(world, world.units[unit]));
    } else if (call.typeOf(0) == expr::Base::Army) {
        if (slotIn(who) >= 0)
            send(world.armies[slotIn(who)].agent);
    } else if (const Unit* unit = world.findAlive(who)) {
        send(agentOf(world, *unit));
    }
}

// clang-format off
inline constexpr Implementation ofWorld[] = {
    {Word::Place, [](const SensorCall& call) {
        return positionValue(positionOfPiece(call.setup, call.world, call.piece(0)));
    }},
    {Word::Point, [](const SensorCall& call) { return positionValue({call.number(0), call.number(1)}); }},
    {Word::Waypoint, numberedWaypoint},
    {Word::Waypoints, [](const SensorCall& call) {
        return Value::ofNumber(call.piece(0) == none ? 0 : countOf(call.setup.piece(call.piece(0)).points) + 1);
    }},
    {Word::UnitNamed, [](const SensorCall& call) {
        return call.piece(0) == none ? Value() : call.world.valueOf(call.world.pieceStates[call.piece(0)].unit);
    }},
    {Word::ArmyNamed, [](const SensorCall& call) {
        return call.piece(0) == none ? Value() : Value::ofIndex(call.world.pieceStates[call.piece(0)].army + 1);
    }},
    {Word::Exists, [](const SensorCall& call) {
        return Value::ofTruth(call.piece(0) != none && isStillThere(call.world, call.world.pieceStates[call.piece(0)]));
    }},
    {Word::IsInZone, [](const SensorCall& call) {
        return Value::ofTruth(call.piece(1) != none && isInZone(call.setup.piece(call.piece(1)), call.point(0)));
    }},
    {Word::PositionOf, [](const SensorCall& call) { return call.argument(0); }},
    {Word::DistanceBetween, [](const SensorCall& call) { return Value::ofNumber(gap(call.point(0), call.point(1))); }},
    {Word::IsAlive, [](const SensorCall& call) {
        return Value::ofTruth(call.world.findAlive(call.argument(0)) != nullptr);
    }},
    {Word::Count, [](const SensorCall& call) { return Value::ofNumber(call.argument(0).index()); }},
    {Word::Within, [](const SensorCall& call) {
        return call.filtered([&](const Unit& unit) { return gap(unit.position, call.point(1)) <= call.number(2); });
    }},
    {Word::Weakest, [](const SensorCall& call) { return call.least(&Unit::health); }},
    {Word::NearestTo, [](const SensorCall& call) {
        return call.least([&](const Unit& unit) { return gap(unit.position, call.point(1)); });
    }},
    {Word::Heroes, [](const SensorCall& call) {
        return call.filtered([&](const Unit& unit) { return call.setup.kinds[unit.ownKind].hero; });
    }},
    {Word::OfKind, [](const SensorCall& call) {
        return call.filtered([&](const Unit& unit) { return call.setup.kindNames[unit.kind] == call.argument(1); });
    }},
    {Word::Below, [](const SensorCall& call) {
        return call.filtered([&](const Unit& unit) { return healthPercentOf(unit) < call.number(1); });
    }},
    {Word::AboveLevel, [](const SensorCall& call) {
        return call.filtered([&](const Unit& unit) { return unit.level > call.number(1); });
    }},
    {Word::TotalLevel, [](const SensorCall& call) { return call.total(&Unit::level); }},
    {Word::TotalHealth, [](const SensorCall& call) { return call.total(&Unit::health); }},
    {Word::TotalMana, [](const SensorCall& call) { return call.total(&Unit::mana); }},
    {Word::LeftOf, [](const SensorCall& call) { return turned(call, 3); }},
    {Word::RightOf, [](const SensorCall& call) { return turned(call, 1); }},
    {Word::Round, [](const SensorCall& call) {
        return Value::ofNumber(call.setup.scenario.turns ? call.world.turn.round + 1 : 0);
    }},
    {Word::WaveNumber, [](const SensorCall& call) { return Value::ofNumber(call.world.waves.begun); }},
    {Word::WaveUnits, [](const SensorCall& call) { return Value::ofNumber(call.world.waves.onTheMap()); }},
    {Word::Kills, [](const SensorCall& call) { return Value::ofNumber(call.world.waves.kills); }},
    {Word::Leaks, [](const SensorCall& call) { return Value::ofNumber(call.world.waves.leaks); }},
    {Word::Message, [](const ActionCall& call) {
        call.context.record(Happening::Kind::Message, call.agentIndex, call.argument(0).index());
    }},
    {Word::Tell, tell},
    {Word::StartNextWave, [](const ActionCall& call) { call.world.waves.skipsWait = true; }},
};
// clang-format on

} // namespace sandtable::sim::words
