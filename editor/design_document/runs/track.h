#pragma once

#include "base/time.h"

#include <QList>

namespace sandtable::design {

/// A number over time, as the few of its samples between which straight lines pass all the others closely enough.
class Track {
public:
    struct Key {
        Milliseconds time = 0;
        std::int64_t value = 0;
    };

    Track() = default;
    explicit Track(double tolerance) : m_tolerance(tolerance) {}

    /// At rising times. The value is rounded. Gives whether that takes a further key.
    bool add(Milliseconds time, double value);
    const QList<Key>& keys() const { return m_keys; }

private:
    double m_tolerance = 0;
    QList<Key> m_keys;
    /// The slopes from the last key but one that pass all the samples since.
    double m_leastSlope = 0;
    double m_mostSlope = 0;
};

} // namespace sandtable::design
