#pragma once

#include <atomic>

namespace sandtable {

/// While it lives, setting `cancelled` ends this thread's work at its next stopIfCancelled(). So the searches deep
/// inside a tick need no flag passed down to them.
class Cancellable {
public:
    explicit Cancellable(const std::atomic<bool>& cancelled);
    Cancellable(const Cancellable&) = delete;
    Cancellable& operator=(const Cancellable&) = delete;
    ~Cancellable();

    /// This thread's, for the threads that help it; or null.
    static const std::atomic<bool>* flag();

private:
    const std::atomic<bool>* m_outer;
};

/// For loops that can take long. It throws Error, after which what the work was changing is good for nothing.
void stopIfCancelled();

} // namespace sandtable
