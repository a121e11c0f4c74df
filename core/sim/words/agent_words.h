#pragma once

#include "sim/events.h"
#include "sim/measures.h"
#include "sim/words/calls.h"

namespace sandtable::sim::words {

/// The other units of these stances within the radius that is the argument, or else within sight.
template <Stance... stances>
Value unitsAround(const SensorCall& call) {
    const Agent& agent = call.agent;
    const bool isArmy = agent.army != none;
    const double radius = call.numberOr(0, isArmy ? call.army().range : call.setup.kinds[call.unit().kind].sight);
    const auto isWanted = [towards = call.setup.stancesOf(agent.team)](int other) {
        return ((towards[other] == stances) || ...);
    };
    const auto isOther = [&](const Neighbours::Entry& other) {
        return other.unit != agent.unit && (!isArmy || call.world.units[other.unit].army != agent.army);
    };
    const Neighbours& neighbours = call.context.neighbours;
    return call.groups.make([&](const auto& add) {
        if (!call.needsOnlyNearest) {
            neighbours.forEachEntryWithin(call.here(), radius, isWanted, [&](const Neighbours::Entry& other) {
                if (isOther(other))
                    add(other.unit);
            });
            return;
        }
        if (const int unit = neighbours.nearest(call.here(), radius, call.here(), isWanted, isOther); unit != none)
            add(unit);
    });
}

/// From an ally, with the name that is the argument.
inline const Signal* strongestSignal(const SensorCall& call) {
    return call.signalsHeard.strongest(call.world, call.agentIndex, call.argument(0).index());
}

// clang-format off
inline constexpr Implementation ofAgents[] = {
    {Word::Position, [](const SensorCall& call) { return positionValue(call.here()); }},
    {Word::Home, [](const SensorCall& call) {
        return positionValue(call.agent.army == none ? call.unit().home : call.army().home);
    }},
    {Word::DistanceTo, [](const SensorCall& call) { return Value::ofNumber(gap(call.here(), call.point(0))); }},
    {Word::Enemies, unitsAround<Stance::Enemy>},
    {Word::Allies, unitsAround<Stance::Ally>},
    {Word::Creeps, unitsAround<Stance::NeutralHostile>},
    {Word::Hostiles, unitsAround<Stance::Enemy, Stance::NeutralHostile>},
    {Word::Neutrals, unitsAround<Stance::Neutral>},
    {Word::Nearest, [](const SensorCall& call) {
        return call.least([here = call.here()](const Unit& unit) { return distance(unit.position, here); });
    }},
    {Word::Resource, [](const SensorCall& call) {
        const int resource = call.setup.resourceNames.indexOf(call.argument(0));
        const auto first = call.agent.team * call.setup.resources.size();
        return Value::ofNumber(resource == none ? 0 : call.world.resources[first + resource]);
    }},
    {Word::SignalStrength, [](const SensorCall& call) {
        const Signal* signal = strongestSignal(call);
        return signal ? Value::ofNumber(signal->priority) : Value();
    }},
    {Word::SignalSender, [](const SensorCall& call) {
        const Signal* signal = strongestSignal(call);
        return signal ? call.world.valueOf(call.world.agents[signal->agent].unit) : Value();
    }},
    {Word::SetHome, [](const ActionCall& call) {
        if (isSomewhere(call.point(0)))
            (call.agent.army == none ? call.unit().home : call.army().home) = call.point(0);
    }},
    {Word::Signal, [](const ActionCall& call) {
        if (!call.agent.stopped)
            call.world.sentSignals.push_back({call.agentIndex, call.argument(0).index(), call.number(1)});
    }},
    {Word::MakeNoise, [](const ActionCall& call) { makeNoise(call.context, call.agentIndex, call.number(0)); }},
};
// clang-format on

} // namespace sandtable::sim::words
