#pragma once

#include <QFutureWatcher>
#include <QtConcurrentRun>

#include <atomic>

namespace sandtable::ui {

/// Work on another thread. Starting again cancels what is running, and only the latest result is delivered.
template <class Result>
class Job {
public:
    using Cancelled = std::atomic<bool>;

    Job() = default;
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job() { cancel(); }

    /// `work` may outlive the job, so it must hold copies of all that it uses. `done` runs on this thread.
    void start(std::function<Result(const Cancelled&)> work, const std::function<void(const Result&)>& done) {
        cancel();
        m_cancelled = std::make_shared<Cancelled>(false);
        m_watcher = std::make_unique<QFutureWatcher<Result>>();
        QObject::connect(m_watcher.get(), &QFutureWatcherBase::finished, m_watcher.get(), [this, done] {
            QFutureWatcher<Result>* watcher = m_watcher.release();
            watcher->deleteLater();
            done(watcher->result());
        });
        // A long sweep or proof must not keep a quick check waiting for a thread.
        constexpr int fewestThreads = 8;
        QThreadPool::globalInstance()->setMaxThreadCount(std::max(fewestThreads, QThread::idealThreadCount()));
        m_watcher->setFuture(
            QtConcurrent::run([work = std::move(work), cancelled = m_cancelled] { return work(*cancelled); }));
    }

    void cancel() {
        if (m_cancelled)
            *m_cancelled = true;
        m_watcher.reset();
    }

    bool isRunning() const { return m_watcher != nullptr; }

private:
    std::shared_ptr<Cancelled> m_cancelled;
    std::unique_ptr<QFutureWatcher<Result>> m_watcher;
};

} // namespace sandtable::ui
