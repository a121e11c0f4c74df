#include "document/job.h"

#include "base/failure.h"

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

void AnyJob::cancel() {
    if (m_cancelled)
        *std::exchange(m_cancelled, nullptr) = true;
}

/// Each has a thread of its own, since QThreadPool keeps work waiting for ever if it cannot start one.
void AnyJob::launch(std::function<void(const Cancelled&)> work, const std::function<void()>& done,
                    const Failed& failed) {
    cancel();
    const auto cancelled = std::make_shared<Cancelled>(false);
    const auto failure = std::make_shared<std::optional<Error>>(outOfMemory());
    QThread* thread = QThread::create([=, work = std::move(work)] {
        turnsToWork().acquire();
        const QSemaphoreReleaser releaser(turnsToWork());
        if (!*cancelled)
            *failure = attempt([&] { work(*cancelled); });
    });
    const auto deliver = [=, this] {
        thread->deleteLater();
        if (*cancelled)
            return;
        m_cancelled.reset();
        if (const std::optional<Error> error = *failure ? *failure : attempt(done))
            failed(error->message());
    };
    thread->setParent(&ownerOfThreads());
    QObject::connect(thread, &QThread::finished, thread, deliver, Qt::QueuedConnection);
    thread->start();
    if (!thread->isRunning() && !thread->isFinished())
        QMetaObject::invokeMethod(thread, deliver, Qt::QueuedConnection);
    m_cancelled = cancelled;
}

} // namespace sandtable::ui
