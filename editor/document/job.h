#pragma once

#include <QObject>

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <optional>

class QThread;

namespace sandtable::ui {

/// How long the window may wait for another thread, so that what is quick shows at once.
inline constexpr std::chrono::milliseconds briefWait{30};

/// A thread that the application waits for as it ends, when the thread's parent is destroyed. Null if none can be had.
/// `ended` runs on this thread.
QThread* startThread(std::function<void()> work, const std::function<void()>& ended = [] {});

/// The part of a Job that is the same for every result.
class AnyJob {
public:
    using Cancelled = std::atomic<bool>;
    using Failed = std::function<void(const QString& cause)>;

    AnyJob() = default;
    AnyJob(const AnyJob&) = delete;
    AnyJob& operator=(const AnyJob&) = delete;
    ~AnyJob() { cancel(); }

    void cancel();
    bool isRunning() const { return m_cancelled != nullptr; }
    /// Delivers the result now if it is about to come.
    void waitBriefly();

protected:
    void launch(std::function<void(const Cancelled&)> work, const std::function<void()>& done, const Failed& failed);

private:
    std::shared_ptr<Cancelled> m_cancelled;
    std::function<void()> m_await;
};

/// Work on another thread. Starting again cancels what is running, and only the latest result is delivered.
/// Cancelled work ends at its next stopIfCancelled().
template <class Result>
class Job : public AnyJob {
public:
    /// `work` may outlive the job, so it must hold copies of all that it uses. The other two run later, on this thread:
    /// `failed` if no thread can be had, or if `work` or `done` throws.
    void start(std::function<Result(const Cancelled&)> work, const std::function<void(const Result&)>& done,
               const Failed& failed) {
        const auto result = std::make_shared<std::optional<Result>>();
        launch([result, work = std::move(work)](const Cancelled& cancelled) { result->emplace(work(cancelled)); },
               [result, done] { done(result->value()); }, failed);
    }
};

} // namespace sandtable::ui
