#pragma once

#include "debug/why/explanations.h"

namespace sandtable::ui {

/// An earlier run that is kept in step with the present one.
class Comparison {
public:
    /// Its snapshots get a quarter of the memory that the present run's do.
    explicit Comparison(const debug::Recipe& earlier) : m_earlier(earlier, debug::defaultRewindBytes / 4) {}

    const sim::Simulation& ghosts() const { return m_earlier.simulation(); }
    /// Where the two first differ, once the present run has got there.
    const std::optional<debug::Difference>& difference() const { return m_difference; }

    /// See Recording::catchUp().
    void catchUp(const Comparison& later) {
        m_earlier.catchUp(later.m_earlier);
        m_comparer = later.m_comparer;
        m_difference = later.m_difference;
    }

    void keepUpWith(const debug::Recording& present) { m_earlier.seek(present.tick()); }

    /// After each of the present run's ticks: whether this is the first that differs.
    bool partsFrom(const debug::Recording& present) {
        keepUpWith(present);
        if (m_difference)
            return false;
        m_difference = debug::differenceBetween(present, m_earlier, m_comparer);
        return m_difference.has_value();
    }

    void forgetAfter(debug::Tick tick) {
        if (m_difference && m_difference->tick > tick)
            m_difference.reset();
    }

private:
    debug::Recording m_earlier;
    debug::Comparer m_comparer;
    std::optional<debug::Difference> m_difference;
};

} // namespace sandtable::ui
