#pragma once

#include <QElapsedTimer>

#include <atomic>
#include <thread>

namespace sandtable::design {

/// The last resort for a stage of the work whose cost cannot be counted beforehand, such as ticks that search a huge
/// map. A page that has met it says so, and may differ from one computer to the next.
class TimeLimit {
public:
    /// `cancelled` may be null. Setting it ends the time at once.
    TimeLimit(int milliseconds, const std::atomic<bool>* cancelled);

    /// It is set when the time is over.
    const std::atomic<bool>& flag() const { return m_isOver; }
    bool isOver() const { return m_isOver; }
    double shareUsed() const { return static_cast<double>(m_clock.elapsed()) / m_milliseconds; }

private:
    int m_milliseconds;
    QElapsedTimer m_clock;
    std::atomic<bool> m_isOver = false;
    std::jthread m_watcher;
};

} // namespace sandtable::design
