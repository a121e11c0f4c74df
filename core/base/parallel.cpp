#include "base/parallel.h"

#include "base/cancelling.h"

#include <QThread>

#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <thread>

namespace sandtable {
namespace {

thread_local int threadsWanted = 0;

/// One call of inParallel().
struct SharedWork {
    int count;
    const std::function<void(int)>& work;
    const std::atomic<bool>* cancelled = Cancellable::flag();
    std::atomic<int> next = 0;
    std::atomic<bool> hasFailed = false;
    std::exception_ptr failure;
    int helpers = 0; ///< At work on it now.

    void drain() {
        const ThreadCount alone(1);
        std::optional<Cancellable> cancellable;
        if (cancelled)
            cancellable.emplace(*cancelled);
        try {
            for (int index = next++; index < count; index = next++) {
                stopIfCancelled();
                work(index);
            }
        } catch (...) {
            next = count;
            if (!hasFailed.exchange(true))
                failure = std::current_exception();
        }
    }
};

/// Of the standard library's threads, since ThreadSanitizer cannot see the locks inside Qt's pool.
class HelperThreads {
public:
    void offer(SharedWork& work, int helpers) {
        const std::scoped_lock lock(m_mutex);
        for (; m_idle < std::ssize(m_offers) + helpers; ++m_idle)
            std::thread([this] { serve(); }).detach();
        m_offers.insert(m_offers.end(), helpers, &work);
        m_offered.notify_all();
    }

    /// Waits only for those that have begun.
    void withdraw(SharedWork& work) {
        std::unique_lock lock(m_mutex);
        std::erase(m_offers, &work);
        m_ended.wait(lock, [&] { return work.helpers == 0; });
    }

private:
    void serve() {
        std::unique_lock lock(m_mutex);
        while (true) {
            m_offered.wait(lock, [this] { return !m_offers.empty(); });
            SharedWork& work = *m_offers.front();
            m_offers.pop_front();
            --m_idle;
            ++work.helpers;
            lock.unlock();
            work.drain();
            lock.lock();
            --work.helpers;
            ++m_idle;
            m_ended.notify_all();
        }
    }

    std::mutex m_mutex;
    std::condition_variable m_offered;
    std::condition_variable m_ended;
    std::deque<SharedWork*> m_offers;
    int m_idle = 0;
};

} // namespace

ThreadCount::ThreadCount(int threads) : m_outer(std::exchange(threadsWanted, threads)) {}

ThreadCount::~ThreadCount() {
    threadsWanted = m_outer;
}

int ThreadCount::current() {
    constexpr int most = 256;
    static const int cores = QThread::idealThreadCount();
    return std::min(most, threadsWanted > 0 ? threadsWanted : cores);
}

void inParallel(int count, const std::function<void(int)>& work) {
    const int threads = std::min(count, ThreadCount::current());
    if (threads <= 1) {
        for (int index = 0; index < count; ++index) {
            stopIfCancelled();
            work(index);
        }
        return;
    }
    // Never destroyed, as its threads wait in it until the program ends.
    static HelperThreads& helpers = *new HelperThreads;
    SharedWork shared{count, work};
    helpers.offer(shared, threads - 1);
    shared.drain();
    helpers.withdraw(shared);
    if (shared.failure)
        std::rethrow_exception(shared.failure);
}

} // namespace sandtable
