// How a log takes the place of the simulation.
#include "playback/playback.h"

#include "base/failure.h"
#include "base/lists.h"

namespace sandtable::ui {

void Playback::loadLog(const std::function<std::shared_ptr<OpenLog>(const AnyJob::Cancelled&)>& read,
                       const std::function<void()>& then) {
    m_opening.start(
        read,
        [=, this, document = m_document.value()](const std::shared_ptr<OpenLog>& opened) {
            if (!behavesAlike(document, m_document.value()))
                opened->versions().add(m_document.value());
            showLog(opened);
            then();
        },
        [this](const QString& cause) {
            stopFollowing();
            emit m_document.messageWanted(tr("The log could not be opened.\n%1").arg(cause));
        });
    emit logChanged();
}

void Playback::openLog(const QString& path, std::optional<Tick> tick, int agent) {
    loadLog([path, document = m_document.value()](
                const auto& cancelled) { return OpenLog::ofFile(path, document, cancelled); },
            [=, this] {
                if (tick)
                    seek(*tick);
                if (agent != engine::none && agent < debuggee()->agentCount())
                    follow(agent);
            });
}

void Playback::followGame(const QString& path, std::int64_t from) {
    loadLog([path, from, document = m_document.value()](
                const auto& cancelled) { return OpenLog::ofGame(path, from, document, cancelled); },
            [this] { backToLive(); });
}

void Playback::showLog(const std::shared_ptr<OpenLog>& log) {
    const QString followedName = m_log && m_followed != engine::none ? debuggee()->nameOf(m_followed) : QString();
    pause();
    if (m_worker.has(requests::Compiling | requests::Beginning))
        m_sessions.reset();
    m_worker.drop(Worker::all);
    if (!m_log)
        m_followedBeforeLog = m_followed;
    m_log = log;
    m_followed = log->log().trackNamed(followedName);
    beginShowing();
    if (log->isLive())
        m_polling.start();
    followSomeAgent();
}

void Playback::closeLog() {
    if (!m_log)
        return;
    pause();
    m_log.reset();
    m_followed = m_sessions ? m_followedBeforeLog : engine::none;
    beginShowing();
    if (!m_sessions)
        followDocument();
}

/// After the views have been given another run.
void Playback::beginShowing() {
    m_polling.stop();
    m_opening.cancel();
    m_comparing.cancel();
    resetLogMonitor();
    emit rewritten(-1);
    emit jumped();
    announce();
    emit logChanged();
}

void Playback::resetLogMonitor() {
    m_logMonitor = m_log ? debug::BreakpointMonitor(m_breakpoints, *debuggee()) : debug::BreakpointMonitor();
}

bool Playback::tickLog() {
    if (!run()->canAdvance()) {
        arriveAtEnd();
        return true;
    }
    TickOutcome outcome;
    const auto note = [&](const sim::Debuggee& player) { outcome = outcomeOfTick(player, m_followed, m_logMonitor); };
    if (!tryOrAbandon([&] { m_log->run().advance(note); }))
        return true;
    outcome.hasParted = difference() && difference()->tick == run()->tick();
    outcome.markBreak(m_log->run(), mayBreak());
    return stopsAt(outcome);
}

bool Playback::seekInLog(Tick tick) {
    return tryOrAbandon([&] {
        m_log->run().seek(std::clamp<Tick>(tick, 0, run()->end()));
        resetLogMonitor();
    });
}

/// Gives false if the work has failed, and then there is no run any more.
bool Playback::tryOrAbandon(const std::function<void()>& work) {
    const std::optional<Error> failure = attempt(work);
    if (failure)
        abandon(*failure);
    return !failure;
}

void Playback::cancelLogWork() {
    m_opening.cancel();
    m_comparing.cancel();
    emit logChanged();
}

int Playback::loggedAgentOfMachine() const {
    // One that is out of the log for now is still the one to follow.
    const auto runsIt = [this](int agent) {
        return m_log->log().tracks[agent]->steps[0].heading->machine == m_document.machine().name;
    };
    if (m_followed != engine::none && runsIt(m_followed))
        return m_followed;
    for (int agent = 0; agent < debuggee()->agentCount(); ++agent)
        if (runsIt(agent))
            return agent;
    return engine::none;
}

bool Playback::waitsForGame() const {
    return m_log && m_log->isLive() && !m_log->hasWhatIf() && !run()->canAdvance();
}

void Playback::arriveAtEnd() {
    emit m_document.messageWanted(m_log->hasWhatIf()
                                      ? tr("What the game would have answered from here on is not known.")
                                  : m_log->isLive() ? tr("The game has got no further yet.")
                                                    : tr("This is the end of %1.").arg(m_log->title()));
}

void Playback::followSomeAgent() {
    if (m_followed == engine::none && debuggee()->agentCount() > 0)
        follow(std::max(0, firstAgentOfMachine()));
}

void Playback::pollLog() {
    if (m_opening.isRunning())
        return;
    if (const std::optional<std::int64_t> from = m_log->file()->newRun()) {
        followGame(m_log->file()->path(), *from);
        return;
    }
    bool hasGrown = false;
    if (const std::optional<Error> failure = attempt([&] { hasGrown = m_log->readMore(); })) {
        stopFollowing();
        emit m_document.messageWanted(tr("The game is followed no further.\n%1").arg(failure->message()));
    } else if (hasGrown) {
        if (isPlaying())
            frame();
        emit logGrew();
    }
}

void Playback::stopFollowing() {
    m_polling.stop();
    if (m_log && m_log->isLive()) {
        m_log->stopFollowing();
        pause();
    }
    emit logChanged();
}

void Playback::backToLive() {
    stopComparing();
    seek(std::numeric_limits<Tick>::max());
    play();
}

void Playback::goToDifference() {
    if (const std::optional<debug::Difference> found = difference()) {
        seek(found->tick);
        follow(found->agent);
        emit halted();
    }
}

void Playback::compareWithLog() {
    pause();
    const auto done = [this](const std::shared_ptr<logs::LogRun>& run) {
        if (!run->difference()) {
            stopComparing();
            emit logChanged();
            const QStringList unplayed = run->source().versions->notesOnUnplayed();
            emit m_document.messageWanted(
                unplayed.isEmpty() ? tr("The machines as they are now do the same as the game did in this log.")
                                   : unplayed.join('\n'));
            return;
        }
        m_log->showWhatIf(run);
        showOtherPast();
        haltAtDifference();
    };
    m_comparing.start(m_log->whatIf(m_document.value()), done, [this](const QString& cause) {
        emit logChanged();
        emit m_document.messageWanted(tr("The log could not be compared. %1").arg(cause));
    });
    emit logChanged();
}

/// After a change between the log as it was and its what-if.
void Playback::showOtherPast() {
    m_followed = m_followed < debuggee()->agentCount() ? m_followed : engine::none;
    resetLogMonitor();
    emit rewritten(0);
    emit jumped();
    announce();
    emit logChanged();
}

} // namespace sandtable::ui
