#pragma once

#include "bench/bench.h"

namespace sandtable::bench {

/// That ten times the `size` takes at most twelve times the processor time. `name` has %1 for the size.
inline void tenTimes(const QString& name, int size, const std::function<Work(int size)>& prepare) {
    for (const int one : {10 * size, size})
        time(name.arg(one), [=] { return prepare(one); }, 1, Clock::Processor);
    bench::target(name.arg(10 * size), name.arg(size), 12);
}

} // namespace sandtable::bench
