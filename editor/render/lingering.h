#pragma once

#include "render/map_painter.h"

/// What a picture of a run shows of the ticks before it.
namespace sandtable::render {

/// Adds those of a tick's happenings, and drops those that are over.
inline void updateEffects(std::vector<Effect>& effects, const sim::Simulation& simulation,
                          const std::vector<sim::Happening>& happenings) {
    std::erase_if(effects, [&](const Effect& effect) { return !effect.showsAt(simulation.now()); });
    const std::vector<sim::Unit>& units = simulation.world().units;
    for (const sim::Happening& happening : happenings) {
        if (happening.kind == sim::Happening::Kind::Hit)
            effects.push_back({.from = units[happening.first].position,
                               .to = units[happening.second].position,
                               .time = happening.time});
        if (happening.kind == sim::Happening::Kind::Message)
            effects.push_back({.kind = Effect::Kind::Speech,
                               .agent = happening.agent,
                               .text = (*simulation.setup().texts)[happening.first],
                               .time = happening.time});
    }
}

/// It is on the run's clock, so that a flash stays while the run is paused.
inline double ticksOfFlash(int ticksPerSecond, double speed) {
    return 0.8 * std::max(speed, 0.25) * ticksPerSecond;
}

/// Live::flashes, from the tick at which each transition last fired.
inline QHash<TransitionId, double> flashesAt(debug::Tick now, const QHash<TransitionId, debug::Tick>& firings,
                                             double lasts) {
    QHash<TransitionId, double> flashes;
    for (auto firing = firings.begin(); firing != firings.end(); ++firing)
        if (const auto age = static_cast<double>(now - *firing); age <= std::round(lasts))
            flashes[firing.key()] = std::max(0.0, 1 - age / lasts);
    return flashes;
}

} // namespace sandtable::render
