#include "design_document/runs/track.h"

namespace sandtable::design {

bool Track::add(Milliseconds time, double value) {
    const Key sample{time, std::llround(value)};
    const auto slopeFrom = [&](const Key& key, double off) {
        return (static_cast<double>(sample.value - key.value) + off) / static_cast<double>(time - key.time);
    };
    if (m_keys.size() >= 2) {
        const Key anchor = m_keys[m_keys.size() - 2];
        if (const double slope = slopeFrom(anchor, 0); slope >= m_leastSlope && slope <= m_mostSlope) {
            m_leastSlope = std::max(m_leastSlope, slopeFrom(anchor, -m_tolerance));
            m_mostSlope = std::min(m_mostSlope, slopeFrom(anchor, m_tolerance));
            m_keys.last() = sample;
            return false;
        }
    }
    if (!m_keys.isEmpty()) {
        m_leastSlope = slopeFrom(m_keys.last(), -m_tolerance);
        m_mostSlope = slopeFrom(m_keys.last(), m_tolerance);
    }
    m_keys << sample;
    return true;
}

} // namespace sandtable::design
