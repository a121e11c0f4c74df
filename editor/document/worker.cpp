#include "document/worker.h"

#include "base/cancelling.h"
#include "base/failure.h"
#include "document/freed_memory.h"

#include <QScopedValueRollback>
#include <QThread>

#include <condition_variable>
#include <mutex>

namespace sandtable::ui {
namespace {

using Clock = std::chrono::steady_clock;

/// Less than the wait, so that what counts as quick is seldom waited for in vain.
constexpr auto quickWork = briefWait * 2 / 3;
constexpr std::chrono::milliseconds lengthyWork{200};

} // namespace

struct Worker::Task {
    std::function<void()> work;
    std::atomic<bool> isCancelled = false;
    std::optional<Error> failure;
    std::chrono::nanoseconds took{};
    bool isOver = false; ///< Under the thread's mutex. The two above may be read once it is.
};

/// All that the two threads share. What it lets go of is freed outside its lock, since that can lead to discard().
class Worker::Thread : public std::enable_shared_from_this<Thread> {
public:
    explicit Thread(Worker& worker) : m_worker(&worker) {}

    /// Replaces a task that has not been begun.
    void give(std::shared_ptr<Task> task) {
        if (!m_hasStarted)
            start();
        change([&] { m_next.swap(task); });
    }

    void discard(std::shared_ptr<const void> object) {
        change([&] {
            if (m_worker && m_hasStarted)
                m_discarded.push_back(std::move(object));
        });
    }

    void close() {
        change([this] { m_worker = nullptr; });
    }

    bool finishes(const Task& task, Clock::time_point deadline) {
        std::unique_lock lock(m_mutex);
        const QScopedValueRollback awaited(m_isAwaited, true);
        return task.isOver ||
               (Clock::now() < deadline && m_finished.wait_until(lock, deadline, [&] { return task.isOver; }));
    }

private:
    template <class Change>
    void change(const Change& change) {
        {
            const std::scoped_lock lock(m_mutex);
            change();
        }
        m_changed.notify_one();
    }

    void start() {
        QThread* thread = startThread([self = shared_from_this()] {
            while (self->serve()) {
            }
        });
        if (!thread)
            throw outOfMemory();
        change([this] { m_hasStarted = true; });
        connect(thread->parent(), &QObject::destroyed, thread, [self = shared_from_this()] { self->close(); });
    }

    bool serve() {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, [this] { return m_next || !m_discarded.empty() || !m_worker; });
        const std::shared_ptr<Task> task = std::exchange(m_next, {});
        auto discarded = std::exchange(m_discarded, {});
        const bool isOpen = m_worker != nullptr;
        lock.unlock();
        const MemoryReturner returner;
        // First, to make room.
        discarded.clear();
        if (task && isOpen && !task->isCancelled)
            run(*task);
        return isOpen;
    }

    void run(Task& task) {
        const Cancellable cancellable(task.isCancelled);
        const Clock::time_point begun = Clock::now();
        task.failure = attempt(std::exchange(task.work, {}));
        task.took = Clock::now() - begun;
        std::unique_lock lock(m_mutex);
        task.isOver = true;
        if (m_worker && !m_isAwaited)
            QMetaObject::invokeMethod(m_worker, &Worker::deliver, Qt::QueuedConnection);
        lock.unlock();
        m_finished.notify_one();
    }

    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::condition_variable m_finished;
    Worker* m_worker;
    std::shared_ptr<Task> m_next;
    std::vector<std::shared_ptr<const void>> m_discarded;
    bool m_hasStarted = false;
    bool m_isAwaited = false;
};

Worker::Worker(Failed failed) : m_failed(std::move(failed)), m_thread(std::make_shared<Thread>(*this)) {
    m_untilLengthy.setSingleShot(true);
    m_untilLengthy.setInterval(lengthyWork);
    connect(&m_untilLengthy, &QTimer::timeout, this, [this] { setLengthy(m_kind); });
}

Worker::~Worker() {
    if (m_task)
        m_task->isCancelled = true;
    m_thread->close();
}

void Worker::request(Kinds kind, std::function<void()> begin) {
    m_waiting.push_back({kind, std::move(begin)});
    proceed();
}

void Worker::launch(std::function<void()> work, std::function<void()> done) {
    const auto task = std::make_shared<Task>();
    task->work = std::move(work);
    m_thread->give(task);
    m_task = task;
    m_done = std::move(done);
}

void Worker::drop(Kinds kinds) {
    std::erase_if(m_waiting, [=](const Request& request) { return (request.kind & kinds) != 0; });
    if (m_task && (m_kind & kinds) != 0) {
        std::exchange(m_task, {})->isCancelled = true;
        m_done = {};
        if (m_age.hasExpired(quickWork.count()))
            m_slow |= m_kind;
    }
    proceed();
}

bool Worker::has(Kinds kinds) const {
    return (m_task && (m_kind & kinds) != 0) ||
           std::ranges::any_of(m_waiting, [=](const Request& request) { return (request.kind & kinds) != 0; });
}

void Worker::waitBriefly(std::chrono::milliseconds patience) {
    const Clock::time_point deadline = Clock::now() + patience;
    while (m_task && !m_isCalling && (m_slow & m_kind) == 0 && Clock::now() < deadline &&
           m_thread->finishes(*m_task, deadline))
        deliver();
}

void Worker::finish() {
    while (m_task)
        if (m_thread->finishes(*m_task, Clock::now() + lengthyWork))
            deliver();
}

void Worker::deliver() {
    if (!m_task || !m_thread->finishes(*m_task, {}))
        return;
    const std::shared_ptr<Task> task = std::exchange(m_task, {});
    const std::function<void()> done = std::exchange(m_done, {});
    m_worked += task->took;
    m_slow = m_worked > quickWork ? m_slow | m_kind : m_slow & ~m_kind;
    call([&] {
        if (task->failure)
            throw Error(*task->failure);
        done();
    });
    proceed();
}

void Worker::proceed() {
    if (m_isCalling)
        return;
    while (!m_task && !m_waiting.empty()) {
        const Request request = std::move(m_waiting.front());
        m_waiting.pop_front();
        // One long tick after another is one piece of work to whoever waits.
        if (!m_age.isValid() || !m_age.hasExpired(lengthyWork.count()))
            setLengthy(0);
        m_kind = request.kind;
        m_worked = {};
        m_age.start();
        m_untilLengthy.start();
        call(request.begin);
    }
    if (!m_task) {
        m_untilLengthy.stop();
        setLengthy(0);
    }
}

void Worker::call(const std::function<void()>& part) {
    const QScopedValueRollback calling(m_isCalling, true);
    if (const std::optional<Error> failure = attempt(part)) {
        drop(all);
        m_failed(*failure);
    }
}

void Worker::setLengthy(Kinds kind) {
    if (std::exchange(m_lengthy, kind) != kind)
        emit lengthyChanged();
}

std::shared_ptr<const void> Worker::keep(std::shared_ptr<const void> object) {
    const void* address = object.get();
    return {address, [object = std::move(object), weak = std::weak_ptr(m_thread)](const void*) mutable {
                const std::shared_ptr<Thread> thread = weak.lock();
                thread ? thread->discard(std::move(object)) : object.reset();
            }};
}

} // namespace sandtable::ui
