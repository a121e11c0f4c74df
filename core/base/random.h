#pragma once

#include <cstdint>

namespace sandtable {

/// SplitMix64. The standard library's distributions differ between platforms, and a seed must not.
struct Random {
    std::uint64_t state = 0;

    /// One of many independent streams of a seed.
    static Random stream(std::int64_t seed, std::int64_t number) {
        Random mixer{static_cast<std::uint64_t>(seed)};
        mixer.state = mixer.bits() + static_cast<std::uint64_t>(number);
        return {mixer.bits()};
    }

    std::uint64_t bits() {
        std::uint64_t mixed = state += 0x9e3779b97f4a7c15;
        mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
        mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
        return mixed ^ (mixed >> 31);
    }

    /// In [0, 1).
    double next() { return static_cast<double>(bits() >> 11) * 0x1p-53; }
};

} // namespace sandtable
