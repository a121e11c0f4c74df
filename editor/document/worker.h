#pragma once

#include "base/error.h"
#include "document/job.h"

#include <QElapsedTimer>
#include <QTimer>

#include <deque>

namespace sandtable::ui {

/// Serves requests one after another, with one thread of its own for their work. No two pieces of work overlap, not
/// even one that has been dropped, and none runs while a `done` does. So they can share data without a lock.
class Worker : public QObject {
    Q_OBJECT

public:
    /// The owner gives each kind of request a bit.
    using Kinds = unsigned;
    using Failed = std::function<void(const Error&)>;

    static constexpr Kinds all = ~0U;

    /// If any part of a request throws, all are dropped and `failed` is called.
    explicit Worker(Failed failed);
    ~Worker() override;

    /// `begin` runs on this thread once the earlier requests are over, which may be at once. It can start() work.
    void request(Kinds kind, std::function<void()> begin);
    /// For a request's `begin`, or for its `done`, which runs on this thread with what `work` gives. The work can be
    /// ended at any stopIfCancelled(), and may outlive the worker.
    template <class Work, class Done>
    void start(Work work, Done done) {
        const auto result = std::make_shared<std::optional<decltype(work())>>();
        launch([result, work = std::move(work)] { result->emplace(work()); },
               [result, done = std::move(done)] { done(std::move(result->value())); });
    }
    /// Nothing more is heard of these requests, whether they wait or are under way.
    void drop(Kinds kinds);

    bool has(Kinds kinds) const;
    bool isIdle() const { return !m_isCalling && !has(all); }
    /// Lets quick requests finish before the caller goes on. A kind that took long last time is not waited for.
    void waitBriefly(std::chrono::milliseconds patience = briefWait);
    /// However long that takes.
    void finish();
    /// The kind of the request that is taking long enough to be worth a word, or 0.
    Kinds lengthy() const { return m_lengthy; }

    /// The same object, but whoever lets go of it last leaves the freeing to the worker's thread.
    template <class T>
    std::shared_ptr<T> freedThere(std::shared_ptr<T> object) {
        T* const address = object.get();
        return address ? std::shared_ptr<T>(keep(std::move(object)), address) : nullptr;
    }

signals:
    void lengthyChanged();

private:
    struct Task;
    class Thread;
    struct Request {
        Kinds kind = 0;
        std::function<void()> begin;
    };

    void launch(std::function<void()> work, std::function<void()> done);
    void deliver();
    void proceed();
    void call(const std::function<void()>& part);
    void setLengthy(Kinds kind);
    std::shared_ptr<const void> keep(std::shared_ptr<const void> object);

    Failed m_failed;
    std::shared_ptr<Thread> m_thread;
    std::deque<Request> m_waiting;
    bool m_isCalling = false;

    // Of the request that is under way.
    Kinds m_kind = 0;
    std::shared_ptr<Task> m_task;
    std::function<void()> m_done;
    QElapsedTimer m_age;
    std::chrono::nanoseconds m_worked{};

    Kinds m_slow = 0;
    Kinds m_lengthy = 0;
    QTimer m_untilLengthy;
};

} // namespace sandtable::ui
