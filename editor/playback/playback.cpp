#include "playback/playback.h"

#include "analysis/analysis.h"
#include "base/error.h"
#include "base/failure.h"
#include "base/lists.h"
#include "debug/replays.h"

#include <QDeadlineTimer>

namespace sandtable::ui {
namespace {

using engine::none;

/// Of a frame, so that the window still answers when a scenario is too big for its speed.
constexpr int workingMilliseconds = 12;

bool changesState(const sim::Debuggee& debuggee, int followed) {
    const bool followsMachine = debuggee.programOf(followed) != nullptr;
    return std::ranges::any_of(debuggee.happenings(), [&](const sim::Happening& happening) {
        return happening.kind == sim::Happening::Kind::Change && (!followsMachine || happening.agent == followed);
    });
}

} // namespace

Playback::Playback(OpenDocument& document) : m_document(document) {
    m_timer.setInterval(16);
    m_timer.setTimerType(Qt::PreciseTimer);
    connect(&m_timer, &QTimer::timeout, this, &Playback::frame);
    // A watcher of files misses changes on network drives, and to a file that a game keeps open on Windows.
    m_polling.setInterval(15);
    connect(&m_polling, &QTimer::timeout, this, &Playback::pollLog);
    document.onChange(Section::Logic, this, [this] {
        if (m_log && m_log->file())
            m_log->versions().add(m_document.value());
        else
            closeLog();
    });
    document.onChange(Section::Logic | Section::CurrentScenario | Section::Tables, this, [this] { followDocument(); });
    connect(&document, &OpenDocument::selectionChanged, this, &Playback::followSelection);
    connect(&document, &OpenDocument::wasReset, this, [this] {
        cancelLogWork();
        closeLog();
        m_scenario = -1;
        m_followed = none;
        m_breakpoints.clear();
        followSelection();
    });
    followSelection();
}

void Playback::followDocument() {
    const Document& document = m_document.value();
    const int scenario = m_document.selection().scenario;
    const bool isSameScenario = std::exchange(m_scenario, scenario) == scenario;
    if (m_log) {
        m_setAside = {};
        return;
    }
    const bool isSameWorld = isSameScenario && m_run && sim::canAdopt(simulation()->setup(), document);
    m_compiledFrom = document;
    sim::SetupResult made;
    if (const auto failure = attempt([&] { made = sim::makeSetup(document, m_document.scenario()); })) {
        m_setup.reset();
        m_errors.clear();
        abandon(*failure);
        return;
    }
    m_errors = std::move(made.errors);
    if (made.setup || !isSameWorld || !hasBegun()) {
        m_setup = made.setup;
        m_good = document;
    }
    if (isSameWorld && hasBegun()) {
        if (made.setup)
            adoptEdits();
        announce();
        return;
    }
    pause();
    if (isSameWorld && m_setup)
        begin(debug::Recipe{m_setup, m_run->recipe().seed, m_run->recipe().orders});
    else
        restart();
    if (!isSameScenario)
        m_earlier.reset();
}

void Playback::followSelection() {
    if (m_document.selection().scenario != m_scenario)
        followDocument();
    if (run() && agentOfMachine() == none &&
        (m_followed == none || m_document.selection().subject == Selection::Subject::Machine)) {
        const int agent = firstAgentOfMachine();
        m_followed = agent < 0 ? m_followed : agent;
    }
    announce();
}

int Playback::firstAgentOfMachine() const {
    return m_log ? loggedAgentOfMachine()
                 : indexWhere(simulation()->world().agents, &sim::Agent::machine, m_document.selection().machine);
}

void Playback::resetMonitor() {
    m_monitor = run() ? debug::BreakpointMonitor(m_breakpoints, *debuggee()) : debug::BreakpointMonitor();
}

void Playback::adoptEdits() {
    if (tryOrAbandon([this] { m_adopted = sim::remakeSetup(simulation()->setup(), m_good).setup; }) && m_adopted)
        give(sim::Command::adopting(m_adopted));
}

void Playback::restart() {
    if (m_log && m_log->file()) {
        seek(0);
        return;
    }
    closeLog();
    if (!m_setup && m_errors.empty()) {
        m_scenario = -1;
        followDocument();
        return;
    }
    begin(m_setup ? std::optional(debug::Recipe{m_setup, m_setup->scenario.seed}) : std::nullopt);
}

void Playback::keepEarlier() {
    if (!m_run || m_run->end() == 0 || m_run->recipe().setup == m_setup)
        return;
    m_earlier = m_run->recipe();
    m_earlierEnd = m_run->end();
}

void Playback::begin(std::optional<debug::Recipe> recipe) {
    keepEarlier();
    m_run.reset();
    m_monitor = {};
    if (recipe && !tryOrAbandon([&] {
            m_run = std::make_unique<debug::Recording>(std::move(*recipe));
            resetMonitor();
        }))
        return;
    m_adopted.reset();
    m_comparison.reset();
    m_expected = {};
    m_fastForward.reset();
    m_owed = 0;
    if (!m_run || m_followed >= countOf(simulation()->world().agents))
        m_followed = none;
    if (m_run && m_followed == none)
        m_followed = firstAgentOfMachine();
    emit rewritten(-1);
    emit jumped();
    announce();
}

/// Gives false if the work has failed, and then there is no run any more.
bool Playback::tryOrAbandon(const std::function<void()>& work) {
    const std::optional<Error> failure = attempt(work);
    if (failure)
        abandon(*failure);
    return !failure;
}

/// A run that was interrupted within a tick cannot be trusted, and dropping it frees its memory.
void Playback::abandon(const Error& failure) {
    m_timer.stop();
    m_polling.stop();
    m_run.reset();
    m_log.reset();
    m_setAside = {};
    m_earlier.reset();
    begin(std::nullopt);
    cancelLogWork();
    emit playingChanged();
    emit m_document.messageWanted(tr("The run has been stopped. %1 The document is unchanged.").arg(failure.cause));
}

void Playback::announce() {
    m_knowsThought = false;
    emit advanced();
}

bool Playback::canRun() {
    if (m_log)
        return true;
    // After a failure there may be room for a new run.
    if (!m_run && m_errors.empty())
        restart();
    else if (!m_run)
        emit m_document.messageWanted(tr("This cannot run yet. %1: %2")
                                          .arg(locationOf(m_compiledFrom, m_errors.front()), m_errors.front().message));
    return m_run != nullptr;
}

void Playback::play() {
    if (!canRun())
        return;
    m_fastForward.reset();
    m_owed = 1;
    m_keepsUp = waitsForGame();
    m_sinceFrame.start();
    m_timer.start();
    emit playingChanged();
}

void Playback::pause() {
    m_timer.stop();
    m_fastForward.reset();
    emit playingChanged();
    announce();
}

void Playback::step() {
    if (canRun())
        tick();
    pause();
}

void Playback::runToNextChange() {
    constexpr Tick longestWaitSeconds = 600;
    if (canRun())
        fastForward({run()->tick() + longestWaitSeconds * debuggee()->ticksPerSecond(), true});
}

void Playback::fastForward(FastForward target) {
    if (!run())
        return;
    play();
    m_fastForward = target;
    frame();
}

void Playback::seek(Tick tick) {
    const auto go = [&] {
        movableRun()->seek(std::clamp<Tick>(tick, 0, run()->end()));
        if (m_comparison)
            m_comparison->keepUpWith(*m_run);
        resetMonitor();
    };
    if (!run() || !tryOrAbandon(go))
        return;
    if (m_followed >= debuggee()->agentCount())
        m_followed = none;
    emit jumped();
    pause();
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

/// Gives whether the run is to pause.
bool Playback::tick() {
    if (!run()->canAdvance()) {
        arriveAtEnd();
        return true;
    }
    const bool isOnItsWay = m_fastForward && !m_fastForward->awaitsChange;
    bool hasChanged = false;
    bool isAsSaved = true;
    std::optional<debug::BreakpointMonitor::Hit> hit;
    bool hasParted = false;
    const auto step = [&] {
        movableRun()->advance([&](const sim::Debuggee& debuggee) {
            hasChanged = changesState(debuggee, m_followed);
            hit = m_monitor.check(debuggee);
            if (const sim::Simulation* simulation = debuggee.simulation()) {
                isAsSaved = debug::matches(m_expected, *simulation);
                emit ticked();
            }
        });
        hasParted = m_log ? difference() && difference()->tick == run()->tick()
                          : m_comparison && m_comparison->partsFrom(*m_run);
    };
    if (!tryOrAbandon(step))
        return true;
    if (hasParted) {
        haltAtDifference();
    } else if (!isAsSaved) {
        m_expected = {};
        halt(none, tr("At tick %1 this run no longer goes as it did when it was saved.").arg(m_run->tick()));
    } else if (hit && !isOnItsWay) {
        movableRun()->markBreak(hit->agent, hit->text);
        halt(hit->agent, tr("Breakpoint: %1").arg(hit->text));
    } else {
        return m_fastForward && m_fastForward->awaitsChange && hasChanged;
    }
    return true;
}

void Playback::halt(int agent, const QString& why) {
    pause();
    if (agent != none)
        follow(agent);
    emit m_document.messageWanted(why);
    emit halted();
}

void Playback::haltAtDifference() {
    halt(difference()->agent, tr("The runs part here. %1").arg(difference()->summary));
}

void Playback::frame() {
    const auto isDue = [this] {
        return m_fastForward ? run()->tick() < m_fastForward->until : m_keepsUp || m_owed >= 1;
    };
    m_owed += toSeconds(m_sinceFrame.restart()) * m_speed * debuggee()->ticksPerSecond();
    if (m_keepsUp && waitsForGame())
        return;
    bool stops = false;
    for (const QDeadlineTimer time(workingMilliseconds); !stops && isDue() && !waitsForGame() && !time.hasExpired();
         --m_owed)
        stops = tick();
    m_owed = std::clamp(m_owed, 0.0, 1.0);
    if (m_log) {
        m_keepsUp = m_keepsUp || waitsForGame();
        followSomeAgent();
    }
    const bool hasArrived = !stops && m_fastForward && !isDue();
    if (hasArrived && m_fastForward->awaitsChange)
        emit m_document.messageWanted(tr("No state changed in ten minutes of game time."));
    else if (hasArrived && m_comparison)
        emit m_document.messageWanted(tr("So far the edit makes no difference. Play on to compare further."));
    if (stops || hasArrived)
        pause();
    else
        announce();
}

void Playback::command(const sim::Command& command) {
    if (!m_run)
        return;
    give(command);
    // The future that this has replaced may have held an edit.
    if (m_adopted && simulation()->world().setup != m_adopted)
        adoptEdits();
    announce();
}

void Playback::give(const sim::Command& command) {
    if (!tryOrAbandon([&] { m_run->command(command); }))
        return;
    m_expected = {};
    if (m_comparison)
        m_comparison->forgetAfter(m_run->tick());
    emit rewritten(m_run->tick());
}

void Playback::open(const RunMoment& moment) {
    closeLog();
    m_document.selectScenario(moment.scenario);
    if (!canRun())
        return;
    std::shared_ptr<const sim::Setup> setup;
    if (moment.variant && !tryOrAbandon([&] {
            setup = sim::makeSetup(*moment.variant, moment.variant->scenarios[moment.scenario]).setup;
        }))
        return;
    begin(debug::Recipe{setup ? setup : m_setup, moment.seed, moment.orders});
    if (m_run && moment.agent != none && moment.agent < countOf(simulation()->world().agents))
        follow(moment.agent);
    fastForward({moment.tick});
}

void Playback::open(const Replay& replay) {
    // Its own errors are not the run's: the document can still be played without it.
    if (const auto failure = attempt([&] { debug::recipeOf(m_document.value(), replay); })) {
        emit m_document.messageWanted(failure->message());
        return;
    }
    open({indexNamed(m_document.value().scenarios, replay.scenario), replay.seed, replay.interventions});
    if (!m_run)
        return;
    if (const QString note = debug::whyNotCompared(replay); !note.isEmpty())
        emit m_document.messageWanted(note);
    m_expected = replay;
    fastForward({replay.ticks});
}

void Playback::replayAndCompare() {
    if (m_log) {
        compareWithLog();
        return;
    }
    if (!canRun())
        return;
    keepEarlier();
    const debug::Recipe earlier = m_earlier.value_or(m_run->recipe());
    begin(debug::Recipe{m_setup, earlier.seed, earlier.orders});
    if (!m_run)
        return;
    if (earlier.setup == m_setup) {
        emit m_document.messageWanted(tr("Nothing has been edited since this run began, so it goes the same way."));
        play();
        return;
    }
    if (tryOrAbandon([&] { m_comparison = std::make_unique<Comparison>(earlier); }))
        fastForward({m_earlierEnd});
}

void Playback::stopComparing() {
    m_comparison.reset();
    if (m_log && m_log->hasWhatIf()) {
        m_log->dropWhatIf();
        showOtherPast();
    }
    announce();
}

std::optional<debug::Difference> Playback::difference() const {
    return m_log ? m_log->difference() : m_comparison ? m_comparison->difference() : std::nullopt;
}

void Playback::setBreakpoints(const QList<debug::Breakpoint>& breakpoints) {
    m_breakpoints = breakpoints;
    resetMonitor();
    emit advanced();
}

void Playback::follow(int agent) {
    m_followed = agent;
    Selection selection = m_document.selection();
    const engine::Program* program = followedProgram();
    if (const int machine = program ? indexWithId(m_document.value().machines, program->machine.id) : -1;
        machine >= 0 && machine != selection.machine) {
        selection.machine = machine;
        selection.items.clear();
        m_document.select(selection);
    }
    announce();
}

int Playback::agentOfMachine() const {
    const engine::Program* program = followedProgram();
    return program && program->machine.id == m_document.machine().id ? m_followed : none;
}

} // namespace sandtable::ui
