// Which run there is, and how it follows the document.
#include "playback/playback.h"

#include "analysis/analysis.h"
#include "base/failure.h"
#include "base/lists.h"
#include "debug/interventions.h"
#include "debug/replays.h"
#include "sim/hurry.h"
#include "sim/world_memory.h"

namespace sandtable::ui {

using engine::none;

namespace {

/// The window holds several copies of a world.
bool startsHeavy(const sim::Setup& setup) {
    constexpr std::size_t mostBytes = 50'000'000;
    return sim::agentValuesAtStart(setup) * sizeof(engine::Value) > mostBytes;
}

} // namespace

Playback::Playback(OpenDocument& document)
    : m_document(document), m_worker([this](const Error& failure) { abandon(failure); }) {
    sim::hurryThisThread();
    m_timer.setInterval(16);
    m_timer.setTimerType(Qt::PreciseTimer);
    connect(&m_timer, &QTimer::timeout, this, &Playback::frame);
    // A watcher of files misses changes on network drives, and to a file that a game keeps open on Windows.
    m_polling.setInterval(15);
    connect(&m_polling, &QTimer::timeout, this, &Playback::pollLog);
    connect(&m_worker, &Worker::lengthyChanged, this, &Playback::workChanged);
    connect(this, &Playback::playingChanged, this, &Playback::workChanged);
    connect(&m_hindsight, &Hindsight::found, this, &Playback::advanced);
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
        m_roster.reset();
        m_breakpoints.clear();
        followSelection();
    });
    followSelection();
}

void Playback::ask(requests::Kind kind, const std::function<void()>& begin) {
    m_worker.drop(requests::unasked);
    m_worker.request(kind, begin);
    // There the wait would be in vain, and come on top of the views' own work.
    constexpr int mostAgents = 20'000;
    if (!isLarge(m_document.value()) && (!run() || debuggee()->agentCount() <= mostAgents))
        m_worker.waitBriefly();
}

void Playback::askOfRun(requests::Kind kind, const std::function<void()>& begin) {
    compileIfNeeded();
    ask(kind, [=, this] { run() ? begin() : refuseToRun(); });
}

void Playback::refuseToRun() {
    stopClock();
    if (!m_errors.empty())
        emit m_document.messageWanted(tr("This cannot run yet. %1: %2")
                                          .arg(locationOf(m_compiledFrom, m_errors.front()), m_errors.front().message));
}

void Playback::followDocument(bool isAsked) {
    const int scenario = m_document.selection().scenario;
    const bool isSameScenario = std::exchange(m_scenario, scenario) == scenario;
    if (m_log) {
        m_sessions.reset();
        return;
    }
    const bool fits = isSameScenario && m_sessions && sim::canAdopt(simulation()->setup(), m_document.value());
    const bool goesOn = fits && hasBegun();
    const bool isPutOff = !isAsked && !(fits && isInUse()) && isHuge(m_document.value());
    const bool isSameWorld = fits && !isPutOff;
    m_worker.drop(isSameWorld ? requests::Compiling | requests::unasked : Worker::all);
    // The views draw a run on the document's map, so they must not see one of another world.
    if (!isSameWorld) {
        m_setup.reset();
        m_errors.clear();
        m_compiledFrom = {};
        keepEarlier();
        if (simulation())
            m_roster.emplace(simulation()->world());
        m_sessions.reset();
    }
    if (!isSameScenario) {
        m_earlier.reset();
        m_roster.reset();
    }
    m_needsCompiling = isPutOff;
    if (!isPutOff)
        ask(requests::Compiling, [=, this] { compile(isAsked); });
    if (!m_sessions && (isPutOff || isWorking()))
        showRun(nullptr);
    if (!goesOn)
        stopClock();
}

bool Playback::isInUse() const {
    return hasBegun() || (recording() && (!recording()->recipe().orders.isEmpty() ||
                                          recording()->recipe().seed != simulation()->setup().scenario.seed));
}

QString Playback::howToPrepare() {
    return tr("Press Play, Step or Restart to prepare the run.");
}

/// After a failure there may be room for a new run.
void Playback::compileIfNeeded() {
    if (m_needsCompiling && !m_log)
        followDocument(true);
}

void Playback::compile(bool isAsked) {
    const Document document = m_document.value();
    const auto make = [=, scenario = m_document.scenario()] {
        sim::SetupResult made = sim::makeSetup(document, scenario);
        // The checker keeps the others.
        if (made.errors.size() > 1)
            made.errors = std::vector{made.errors.front()};
        return made;
    };
    m_worker.start(make, [=, this](sim::SetupResult made) {
        m_compiledFrom = document;
        const bool isAwaited =
            isAsked || isInUse() || isPlaying() || m_worker.has(requests::asked & ~requests::Compiling);
        m_needsCompiling = made.setup && !isAwaited && startsHeavy(*made.setup);
        if (m_needsCompiling)
            made.setup.reset();
        takeSetup(std::move(made));
    });
}

void Playback::takeSetup(sim::SetupResult made) {
    m_errors = std::move(made.errors);
    if (hasBegun() && !made.setup) {
        announce();
        return;
    }
    m_setup = m_worker.freedThere(std::move(made.setup));
    if (hasBegun())
        rewrite([edited = m_compiledFrom](Session& session) { session.adopt(edited); });
    else if (m_setup && m_sessions)
        begin({{m_setup, recording()->recipe().seed, recording()->recipe().orders}});
    else
        beginAfresh();
}

void Playback::followSelection() {
    if (m_document.selection().scenario != m_scenario)
        followDocument();
    followSelectedMachine();
    announce();
}

void Playback::followSelectedMachine() {
    m_hasMissedSelection = !run();
    if (run() && agentOfMachine() == none &&
        (m_followed == none || m_document.selection().subject == Selection::Subject::Machine)) {
        const int agent = firstAgentOfMachine();
        m_followed = agent < 0 ? m_followed : agent;
    }
}

int Playback::firstAgentOfMachine() const {
    int first = m_log ? loggedAgentOfMachine()
                      : indexWhere(simulation()->world().agents, &sim::Agent::machine, m_document.selection().machine);
    QSet<const engine::Program*> others;
    for (int agent = 0; first < 0 && agent < debuggee()->agentCount(); ++agent) {
        const engine::Program* program = debuggee()->programOf(agent);
        if (!others.contains(program) && debug::runsMachine(*debuggee(), agent, m_document.machine().id))
            first = agent;
        others << program;
    }
    return first;
}

/// A breakpoint whose agent is gone is turned off, since it would stop for another.
void Playback::renumberAgents(const Roster& before) {
    m_followed = before.numberIn(simulation()->world(), m_followed);
    for (debug::Breakpoint& breakpoint : m_breakpoints) {
        if (breakpoint.agent == none)
            continue;
        breakpoint.agent = before.numberIn(simulation()->world(), breakpoint.agent);
        breakpoint.isEnabled = breakpoint.isEnabled && breakpoint.agent != none;
    }
}

void Playback::restart() {
    if (m_log && m_log->file()) {
        seek(0);
        return;
    }
    closeLog();
    forgetRequests();
    compileIfNeeded();
    ask(requests::Beginning, [this] { beginAfresh(); });
}

/// Before another run begins.
void Playback::forgetRequests() {
    m_worker.drop(~requests::Compiling);
    m_fastForward.reset();
    m_owed = 0;
}

void Playback::keepEarlier() {
    if (!recording() || recording()->end() == 0 || recording()->recipe().setup == m_setup)
        return;
    m_earlier = recording()->recipe();
    m_earlierEnd = recording()->end();
}

void Playback::beginAfresh() {
    if (m_setup) {
        begin({{m_setup, m_setup->scenario.seed}});
    } else {
        keepEarlier();
        showRun(nullptr);
    }
}

void Playback::begin(const Session::Plan& plan, const std::function<void()>& then) {
    keepEarlier();
    m_worker.start([plan] { return std::make_shared<TwinSessions>(plan); },
                   [=, this](std::shared_ptr<TwinSessions> sessions) {
                       showRun(m_worker.freedThere(std::move(sessions)));
                       if (then)
                           then();
                   });
}

void Playback::showRun(std::shared_ptr<TwinSessions> sessions) {
    m_sessions = std::move(sessions);
    m_hindsight.forget();
    if (m_roster && simulation()) {
        renumberAgents(*m_roster);
        m_roster.reset();
    }
    if (m_sessions && m_followed >= debuggee()->agentCount())
        m_followed = none;
    // Another machine may have been selected while there was no run.
    if (m_followed == none || m_hasMissedSelection)
        followSelectedMachine();
    emit rewritten(-1);
    emit jumped();
    announce();
}

void Playback::rewrite(const std::function<void(Session&)>& how) {
    change(how, [this] {
        m_hindsight.forget();
        emit rewritten(run()->tick());
        announce();
    });
}

void Playback::change(const std::function<void(Session&)>& how, const std::function<void()>& then) {
    m_worker.start(
        [how, sessions = m_sessions, breakpoints = m_breakpoints] {
            Session& session = sessions->beginChange();
            session.setBreakpoints(breakpoints);
            how(session);
            return sessions;
        },
        [then](const std::shared_ptr<TwinSessions>& sessions) {
            sessions->show();
            then();
        });
}

/// A run that was interrupted within a tick cannot be trusted, and dropping it frees its memory.
void Playback::abandon(const Error& failure) {
    m_worker.drop(Worker::all);
    m_timer.stop();
    m_polling.stop();
    m_fastForward.reset();
    m_log.reset();
    m_earlier.reset();
    m_setup.reset();
    m_errors.clear();
    m_needsCompiling = true;
    showRun(nullptr);
    cancelLogWork();
    emit playingChanged();
    emit m_document.messageWanted(tr("The run has been stopped. %1 The document is unchanged.").arg(failure.cause));
}

void Playback::announce() {
    m_knowsLoggedThought = false;
    m_hasTicked = false;
    emit advanced();
}

bool Playback::isWorking() const {
    return m_worker.has(isPlaying() ? requests::asked : Worker::all);
}

QString Playback::lengthyWork() const {
    // Nobody waits for the compiling that follows each edit of a paused run.
    if (m_worker.lengthy() == 0 ||
        (m_worker.lengthy() == requests::Compiling && run() && !isPlaying() && !m_worker.has(~requests::Compiling)))
        return {};
    switch (static_cast<requests::Kind>(m_worker.lengthy())) {
    case requests::Compiling:
    case requests::Beginning: return tr("Preparing the run…");
    case requests::Commanding:
    case requests::Moving:
    case requests::Playing: return tr("Simulating…");
    case requests::Explaining:
    case requests::FindingSearches: break;
    }
    return tr("Finding out why…");
}

void Playback::cancelWork() {
    m_needsCompiling = m_needsCompiling || m_worker.has(requests::Compiling);
    m_worker.drop(Worker::all);
    if (m_sessions)
        m_hindsight.giveUp(m_sessions, m_followed);
    stopClock();
}

void Playback::command(const sim::Command& command) {
    if (!recording())
        return;
    // Its numbers are those of the run as it is shown, which what has been asked for before may change.
    std::optional<Intervention> named;
    if (m_worker.has(requests::asked & ~requests::Commanding))
        named = debug::interventionFor(*simulation(), command);
    const auto give = [=](Session& session) {
        sim::Command fitting = command;
        if (!named || !attempt([&] { fitting = debug::commandFor(session.run().simulation(), *named); }))
            session.command(fitting);
    };
    ask(requests::Commanding, [=, this] {
        if (recording())
            rewrite(give);
    });
}

void Playback::openAsSaved(const RunMoment& moment, const Replay& saved) {
    closeLog();
    m_document.selectScenario(moment.scenario);
    forgetRequests();
    const auto beginWith = [=, this](const std::shared_ptr<const sim::Setup>& variant) {
        begin({.recipe = {variant ? variant : m_setup, moment.seed, moment.orders}, .saved = saved}, [=, this] {
            if (moment.agent != none && moment.agent < debuggee()->agentCount())
                follow(moment.agent);
            fastForward({moment.tick});
        });
    };
    askOfRun(requests::Beginning, [=, this] {
        m_worker.start(
            [variant = moment.variant, scenario = moment.scenario] {
                return variant ? sim::makeSetup(*variant, variant->scenarios[scenario]).setup : nullptr;
            },
            beginWith);
    });
}

void Playback::open(const Replay& replay) {
    const Document document = m_document.value();
    const auto openUnless = [=, this](const std::optional<Error>& failure) {
        if (const QString note = failure ? failure->message() : debug::whyNotCompared(replay); !note.isEmpty())
            emit m_document.messageWanted(note);
        if (!failure)
            openAsSaved(
                {indexNamed(document.scenarios, replay.scenario), replay.seed, replay.interventions, replay.ticks},
                replay);
    };
    // Its own errors are not the run's: the document can still be played without it.
    ask(requests::Beginning,
        [=, this] { m_worker.start([=] { return attempt([&] { debug::recipeOf(document, replay); }); }, openUnless); });
}

void Playback::replayAndCompare() {
    if (m_log) {
        compareWithLog();
        return;
    }
    forgetRequests();
    askOfRun(requests::Beginning, [this] {
        keepEarlier();
        const debug::Recipe earlier = m_earlier.value_or(recording()->recipe());
        const debug::Recipe again{m_setup, earlier.seed, earlier.orders};
        if (earlier.setup != m_setup) {
            begin({again, earlier}, [this] { fastForward({m_earlierEnd}); });
            return;
        }
        emit m_document.messageWanted(tr("Nothing has been edited since this run began, so it goes the same way."));
        begin({again}, [this] { play(); });
    });
}

void Playback::stopComparing() {
    if (m_log && m_log->hasWhatIf()) {
        m_log->dropWhatIf();
        showOtherPast();
    }
    ask(requests::Commanding, [this] {
        if (comparison())
            change(&Session::stopComparing, [this] { announce(); });
    });
}

std::optional<debug::Difference> Playback::difference() const {
    return m_log ? m_log->difference() : comparison() ? comparison()->difference() : std::nullopt;
}

void Playback::setBreakpoints(const QList<debug::Breakpoint>& breakpoints) {
    m_breakpoints = breakpoints;
    resetLogMonitor();
    // A tick that is under way would not stop at them.
    m_worker.drop(requests::Playing);
    emit advanced();
}

void Playback::follow(int agent) {
    m_followed = agent;
    if (followedProgram() && agentOfMachine() == none)
        showMachine(followedProgram()->machine.id);
    announce();
}

void Playback::showMachine(int id) {
    Selection selection = m_document.selection();
    if (const int machine = indexWithId(m_document.value().machines, id);
        machine >= 0 && machine != selection.machine) {
        selection.machine = machine;
        selection.items.clear();
        m_document.select(selection);
    }
}

int Playback::agentOfMachine() const {
    return run() && debug::runsMachine(*debuggee(), m_followed, m_document.machine().id) ? m_followed : none;
}

int Playback::copyOf(Item item) const {
    return followedProgram() ? debug::Origins(*debuggee(), m_followed).copyOf({m_document.machine().id, item}) : noId;
}

debug::Origin Playback::originOf(Item item) const {
    return followedProgram() ? debug::Origins(*debuggee(), m_followed).of(item) : debug::Origin();
}

} // namespace sandtable::ui
