#pragma once

#include "base/lists.h"
#include "base/trigonometry.h"
#include "sim/measures.h"
#include "sim/words/calls.h"

namespace sandtable::sim::words {

inline Value pointsOfRoute(const SensorCall& call) {
    return call.groups.makeSpots([&](const auto& add) {
        for (int index = 0; call.piece(0) != none && index <= countOf(call.setup.piece(call.piece(0)).points); ++index)
            add(waypointOf(call.setup.piece(call.piece(0)), index));
    });
}

/// For an angle that is not below 0.
inline double sineFromTable(int degrees) {
    const double size = sineOfWholeDegrees(std::min(degrees % 180, 180 - degrees % 180));
    return degrees % 360 < 180 ? size : -size;
}

/// Its angles are whole degrees, so it has 360 spots at most.
inline Value ringOfSpots(const SensorCall& call) {
    const int count = static_cast<int>(std::clamp(call.number(2), 0.0, 360.0));
    return call.groups.makeSpots([&](const auto& add) {
        for (int index = 0; index < count; ++index) {
            const int degrees = (720 * index + count) / (2 * count);
            const QPointF spot =
                call.point(0) + QPointF(sineFromTable(degrees + 90), sineFromTable(degrees)) * call.number(1);
            if (isSomewhere(spot) && call.setup.grid.isFree(call.setup.cellOf(spot)))
                add(spot);
        }
    });
}

inline Value coverNearby(const SensorCall& call) {
    const Setup& setup = call.setup;
    const double radius = call.number(0);
    const QPoint first = setup.cellOf(call.here() - QPointF(radius, radius));
    const QPoint last = setup.cellOf(call.here() + QPointF(radius, radius));
    const auto isCover = [&](QPoint cell) {
        return setup.grid.isFree(cell) && gap(call.here(), setup.middleOf(cell)) <= radius &&
               std::any_of(nav::steps.begin(), nav::steps.begin() + 4,
                           [&](QPoint step) { return setup.grid.isOpaque(cell + step); });
    };
    return call.groups.makeSpots([&](const auto& add) {
        for (int y = std::max(first.y(), 0); y <= std::min(last.y(), setup.grid.height() - 1); ++y)
            for (int x = std::max(first.x(), 0); x <= std::min(last.x(), setup.grid.width() - 1); ++x)
                if (isCover({x, y}))
                    add(setup.middleOf({x, y}));
    });
}

inline Value lengthOfPath(const SensorCall& call) {
    const double cell = call.setup.cell();
    return Value::ofNumber(call.context.measurer.length(call.here() / cell, call.point(0) / cell) * cell);
}

inline Value agentsInState(const SensorCall& call) {
    const int state = call.setup.stateNames[call.agent.machine].indexOf(call.argument(0));
    return state == none ? Value() : call.groups.unitsIn(call.world, call.agent.machine, state);
}

inline Value isInSight(const SensorCall& call) {
    const double cell = call.setup.cell();
    return Value::ofTruth(isSomewhere(call.point(0)) && isSomewhere(call.point(1)) &&
                          call.setup.grid.canSee(call.point(0) / cell, call.point(1) / cell));
}

inline constexpr Implementation ofPlaces[] = {
    {Word::Points, pointsOfRoute}, {Word::Ring, ringOfSpots},        {Word::Cover, coverNearby},
    {Word::InSight, isInSight},    {Word::PathLength, lengthOfPath}, {Word::AgentsIn, agentsInState},
};

} // namespace sandtable::sim::words
