#include "bench/window.h"

#include "widgets/look.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QEventLoop>

#include <ctime>

namespace sandtable::bench {
namespace {

double secondsOn(clockid_t clock) {
    timespec now{};
    clock_gettime(clock, &now);
    return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

void pollUntil(const std::function<bool()>& condition, int milliseconds) {
    const QDeadlineTimer deadline(600'000);
    QEventLoop loop;
    QTimer poll;
    poll.setTimerType(Qt::PreciseTimer);
    QObject::connect(&poll, &QTimer::timeout, [&] {
        require(!deadline.hasExpired(), "what is waited for happens");
        if (condition())
            loop.quit();
    });
    poll.start(milliseconds);
    loop.exec();
}

} // namespace

std::shared_ptr<ui::MainWindow> windowOn(const Document& document) {
    [[maybe_unused]] static const bool isThemed = (ui::applyTheme(false), true);
    auto window = std::make_shared<ui::MainWindow>();
    window->resize(1920, 1080);
    window->show();
    window->document().reset(document);
    waitForRest(*window);
    return window;
}

void waitUntil(const std::function<bool()>& condition) {
    // Seldom, so that asking adds next to nothing to the thread's time.
    pollUntil(condition, 100);
}

void waitForRest(const ui::MainWindow& window) {
    waitUntil([&] { return !window.isBusy(); });
    QCoreApplication::processEvents();
}

double threadTime() {
    return secondsOn(CLOCK_THREAD_CPUTIME_ID);
}

double longestStall(const Work& action, const std::function<bool()>& isOver) {
    // On a busy computer, the clock on the wall also counts what others do.
    const clockid_t clock = qEnvironmentVariableIsSet("SANDTABLE_BUSY") ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC;
    double last = secondsOn(clock);
    double longest = 0;
    const auto comeRound = [&] {
        const double now = secondsOn(clock);
        longest = std::max(longest, now - std::exchange(last, now));
    };
    action();
    // What comes last has yet to be drawn.
    int roundsLeft = 20;
    pollUntil(
        [&] {
            comeRound();
            return isOver() && --roundsLeft <= 0;
        },
        1);
    return longest;
}

} // namespace sandtable::bench
