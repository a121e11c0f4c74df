#pragma once

#include <QElapsedTimer>

namespace sandtable::ui {

/// Lives for as long as a piece of background work. If that took long, what it has freed goes back to the system.
/// The GNU C library would keep it for the same thread, so that each thread's largest work added to the others'.
class MemoryReturner {
public:
    MemoryReturner() { m_age.start(); }
    MemoryReturner(const MemoryReturner&) = delete;
    MemoryReturner& operator=(const MemoryReturner&) = delete;
    ~MemoryReturner();

private:
    QElapsedTimer m_age;
};

} // namespace sandtable::ui
