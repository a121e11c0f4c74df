#include "design_document/time_limit.h"

#include <condition_variable>
#include <mutex>

namespace sandtable::design {

TimeLimit::TimeLimit(int milliseconds, const std::atomic<bool>* cancelled)
    : m_milliseconds(milliseconds), m_isOver(milliseconds <= 0) {
    m_clock.start();
    m_watcher = std::jthread([this, cancelled](const std::stop_token& stop) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any sleep;
        while (!stop.stop_requested() && shareUsed() < 1 && !(cancelled && *cancelled))
            sleep.wait_for(lock, stop, std::chrono::milliseconds(20), [] { return false; });
        m_isOver = true;
    });
}

} // namespace sandtable::design
