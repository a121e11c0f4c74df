#pragma once

#include "debug/history/history.h"

namespace sandtable::animation {

using debug::Tick;

inline constexpr int mostFrames = 1500;
/// How long the last frame stays before the picture begins again, in hundredths of a second.
inline constexpr int lastDelay = 100;

/// A stretch of a run, and which of its ticks become frames. Both ends do.
struct Clip {
    Tick from = 0;
    Tick to = 0;
    int ticksPerSecond = 20;
    double speed = 1;

    Tick frameCount() const;
    Tick tickOf(int frame) const;
    /// In hundredths of a second, as a GIF counts. Their rounding does not add up.
    int delayOf(int frame) const;
    /// Why it cannot be made, or nothing.
    QString refusal() const;
};

} // namespace sandtable::animation
