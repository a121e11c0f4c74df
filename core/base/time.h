#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace sandtable {

using Milliseconds = std::int64_t;

/// Halves round up. The extra millionth covers decimals such as 1.0005, which binary holds a little low.
inline Milliseconds toMilliseconds(double seconds) {
    constexpr double longest = 1e15;
    const double rounded = std::floor(seconds * 1000 + 0.500001);
    return static_cast<Milliseconds>(rounded < longest ? std::max(rounded, -longest) : longest);
}

inline double toSeconds(Milliseconds time) {
    return static_cast<double>(time) / 1000;
}

} // namespace sandtable
