#include "document/job.h"

#include "base/cancelling.h"
#include "base/failure.h"
#include "document/freed_memory.h"

#include <QCoreApplication>
#include <QSemaphore>
#include <QThread>

namespace sandtable::ui {
namespace {

/// Deleting it waits for them, which must happen before the fonts and the rest of the application go.
QObject& ownerOfThreads() {
    static QObject* const owner = [] {
        qAddPostRoutine([] { delete &ownerOfThreads(); });
        return new QObject;
    }();
    return *owner;
}

/// Enough that a long sweep or proof keeps no quick check waiting, yet a burst of edits does not fill the memory.
QSemaphore& turnsToWork() {
    constexpr int fewest = 8;
    static QSemaphore turns(std::max(fewest, QThread::idealThreadCount()));
    return turns;
}

} // namespace

QThread* startThread(std::function<void()> work, const std::function<void()>& ended) {
    std::unique_ptr<QThread> thread(QThread::create(std::move(work)));
    thread->setParent(&ownerOfThreads());
    const auto end = [ended, thread = thread.get()] {
        thread->deleteLater();
        ended();
    };
    QObject::connect(thread.get(), &QThread::finished, thread.get(), end, Qt::QueuedConnection);
    thread->start();
    return thread->isRunning() || thread->isFinished() ? thread.release() : nullptr;
}

void AnyJob::cancel() {
    m_await = {};
    if (m_cancelled)
        *std::exchange(m_cancelled, nullptr) = true;
}

void AnyJob::waitBriefly() {
    if (const std::function<void()> await = std::exchange(m_await, {}))
        await();
}

/// Each has a thread of its own, since QThreadPool keeps work waiting for ever if it cannot start one.
void AnyJob::launch(std::function<void(const Cancelled&)> work, const std::function<void()>& done,
                    const Failed& failed) {
    cancel();
    const auto cancelled = std::make_shared<Cancelled>(false);
    const auto failure = std::make_shared<std::optional<Error>>(outOfMemory());
    const auto run = [=, work = std::move(work)] {
        turnsToWork().acquire();
        const QSemaphoreReleaser releaser(turnsToWork());
        const MemoryReturner returner;
        const Cancellable cancellable(*cancelled);
        if (!*cancelled)
            *failure = attempt([&] { work(*cancelled); });
    };
    const auto deliver = [=, this] {
        if (*cancelled)
            return;
        cancel();
        if (const std::optional<Error> error = *failure ? *failure : attempt(done))
            failed(error->message());
    };
    if (QThread* thread = startThread(run, deliver))
        m_await = [=] {
            if (thread->wait(QDeadlineTimer(briefWait)))
                deliver();
        };
    else
        QMetaObject::invokeMethod(&ownerOfThreads(), deliver, Qt::QueuedConnection);
    m_cancelled = cancelled;
}

} // namespace sandtable::ui
