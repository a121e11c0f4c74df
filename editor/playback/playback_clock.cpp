// How the run is played, stepped and wound.
#include "playback/playback.h"

#include "base/lists.h"

#include <QDeadlineTimer>

namespace sandtable::ui {
namespace {

/// How much of a frame may go by for the sake of its ticks.
constexpr std::chrono::milliseconds timeForTicks{8};

} // namespace

void Playback::play() {
    compileIfNeeded();
    if (!run() && !isWorking()) {
        refuseToRun();
        return;
    }
    m_worker.drop(requests::Explaining);
    m_fastForward.reset();
    m_owed = 1;
    m_keepsUp = waitsForGame();
    m_sinceFrame.start();
    m_timer.start();
    emit playingChanged();
}

void Playback::pause() {
    m_worker.drop(requests::Moving | requests::Playing);
    stopClock();
}

void Playback::stopClock() {
    m_timer.stop();
    m_fastForward.reset();
    m_worker.drop(requests::Playing | requests::FindingSearches);
    emit playingChanged();
    announce();
}

void Playback::step() {
    stepUntil({}, 1);
}

void Playback::stepUntil(const IsDone& isDone, int mostTicks) {
    if (m_log) {
        tickLog();
        stopClock();
        return;
    }
    m_timer.stop();
    m_fastForward.reset();
    askOfRun(requests::Moving, [=, this] { stepOn(isDone, mostTicks); });
    emit playingChanged();
}

void Playback::stepOn(const IsDone& isDone, int mostTicks) {
    tickSimulation([=, this](bool stops) {
        if (stops || mostTicks <= 1 || isDone(simulation()->world()))
            announce();
        else
            stepOn(isDone, mostTicks - 1);
    });
}

void Playback::runToNextChange() {
    constexpr Tick longestWaitSeconds = 600;
    askOfRun(requests::Moving,
             [=, this] { fastForward({run()->tick() + longestWaitSeconds * debuggee()->ticksPerSecond(), true}); });
}

void Playback::fastForward(FastForward target) {
    if (!run())
        return;
    play();
    m_fastForward = target;
    frame();
}

void Playback::seek(Tick tick) {
    const auto arrive = [this] {
        if (m_followed >= debuggee()->agentCount())
            m_followed = engine::none;
        m_hindsight.moveOn();
        emit jumped();
        announce();
    };
    m_timer.stop();
    m_fastForward.reset();
    m_worker.drop(requests::Moving | requests::unasked);
    if (m_log && seekInLog(tick))
        arrive();
    ask(requests::Moving, [=, this] {
        if (recording())
            change([tick](Session& session) { session.seek(tick); }, arrive);
    });
    emit playingChanged();
}

void Playback::backToLastChange() {
    if (!run())
        return;
    const std::vector<debug::Lane>& lanes = run()->history().lanes();
    const bool followsMachine = followedProgram() != nullptr;
    Tick last = 0;
    for (int agent = 0; agent < countOf(lanes); ++agent)
        if (const int phase = lanes[agent].phaseAt(run()->tick() - 1);
            phase >= 0 && (!followsMachine || agent == m_followed))
            last = std::max<Tick>(last, lanes[agent].phases[phase].from);
    seek(last);
}

void Playback::tickSimulation(const std::function<void(bool stops)>& then) {
    const auto outcome = std::make_shared<TickOutcome>();
    change([outcome, followed = m_followed,
            mayBreak = mayBreak()](Session& session) { *outcome = session.tick(followed, mayBreak); },
           [=, this] {
               m_hasTicked = true;
               m_hindsight.moveOn();
               emit ticked(outcome->happenings);
               then(stopsAt(*outcome));
           });
}

bool Playback::stopsAt(const TickOutcome& outcome) {
    if (outcome.hasParted) {
        haltAtDifference();
    } else if (!outcome.isAsSaved) {
        halt(engine::none, tr("At tick %1 this run no longer goes as it did when it was saved. %2")
                               .arg(run()->tick())
                               .arg(outcome.whyNotAsSaved)
                               .trimmed());
    } else if (outcome.hit) {
        halt(outcome.hit->agent, tr("Breakpoint: %1").arg(outcome.hit->text));
        showMachine(outcome.hit->machine);
    } else {
        return m_fastForward && m_fastForward->awaitsChange && outcome.hasChanged;
    }
    return true;
}

void Playback::halt(int agent, const QString& why) {
    pause();
    if (agent != engine::none)
        follow(agent);
    emit m_document.messageWanted(why);
    emit halted();
}

void Playback::haltAtDifference() {
    halt(difference()->agent, tr("The runs part here. %1").arg(difference()->summary));
}

bool Playback::isDue() const {
    return m_fastForward ? run()->tick() < m_fastForward->until : m_keepsUp || m_owed >= 1;
}

void Playback::frame() {
    const double passed = toSeconds(m_sinceFrame.restart());
    if (m_worker.has(requests::asked))
        return;
    if (!run()) {
        refuseToRun();
        return;
    }
    // A scenario that is too big for its speed just runs slower.
    m_owed = std::clamp(m_owed, 0.0, 1.0) + passed * m_speed * debuggee()->ticksPerSecond();
    m_log ? playLog() : playSimulation();
}

void Playback::playSimulation() {
    if (!m_worker.has(requests::Playing))
        playOn();
    m_worker.waitBriefly(timeForTicks);
    // Nothing moves during a long tick.
    if (isPlaying() && (m_hasTicked || !m_worker.has(requests::Playing)))
        announce();
}

/// Each tick asks for the next that is due, so the worker goes on between the frames.
void Playback::playOn() {
    if (!isDue()) {
        stopIfArrived();
        return;
    }
    m_worker.request(requests::Playing, [this] {
        tickSimulation([this](bool stops) {
            --m_owed;
            if (stops)
                stopClock();
            else if (isPlaying() && !m_worker.has(requests::asked))
                playOn();
        });
    });
}

void Playback::playLog() {
    if (m_keepsUp && waitsForGame())
        return;
    bool stops = false;
    for (const QDeadlineTimer time(timeForTicks); !stops && isDue() && !waitsForGame() && !time.hasExpired(); --m_owed)
        stops = tickLog();
    if (m_log) {
        m_keepsUp = m_keepsUp || waitsForGame();
        followSomeAgent();
    }
    if (stops)
        stopClock();
    else if (!stopIfArrived())
        announce();
}

bool Playback::stopIfArrived() {
    if (!m_fastForward || isDue())
        return false;
    if (m_fastForward->awaitsChange)
        emit m_document.messageWanted(tr("No state changed in ten minutes of game time."));
    else if (comparison())
        emit m_document.messageWanted(tr("So far the edit makes no difference. Play on to compare further."));
    stopClock();
    return true;
}

} // namespace sandtable::ui
