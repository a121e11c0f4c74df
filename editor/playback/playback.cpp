#include "playback/playback.h"

#include "analysis/analysis.h"
#include "base/lists.h"
#include "sim/watcher.h"

namespace sandtable::ui {
namespace {

using engine::none;

/// Of a frame, so that the window still answers when a scenario is too big for its speed.
constexpr int workingMilliseconds = 12;

} // namespace

Playback::Playback(OpenDocument& document) : m_document(document) {
    m_timer.setInterval(16);
    m_timer.setTimerType(Qt::PreciseTimer);
    connect(&m_timer, &QTimer::timeout, this, &Playback::frame);
    connect(&document, &OpenDocument::changed, this, &Playback::followDocument);
    connect(&document, &OpenDocument::selectionChanged, this, &Playback::followSelection);
    connect(&document, &OpenDocument::wasReset, this, [this] {
        m_scenario = -1;
        m_followed = none;
        followSelection();
    });
    followSelection();
}

void Playback::followDocument() {
    const Document& document = m_document.value();
    const int scenario = m_document.selection().scenario;
    if (scenario == m_scenario && behavesAlike(m_staged, document))
        return;
    const bool isSameWorld = scenario == m_scenario && m_staged.kinds == document.kinds &&
                             m_staged.scenarios.value(scenario) == m_document.scenario();
    m_staged = document;
    m_scenario = scenario;
    sim::Staged staged = sim::makeStage(document, m_document.scenario());
    m_errors = std::move(staged.errors);
    if (!staged.stage && isSameWorld && hasBegun()) {
        emit advanced();
        return;
    }
    m_stage = staged.stage;
    if (!isSameWorld || !m_stage)
        pause();
    restart();
}

void Playback::followSelection() {
    followDocument();
    if (m_simulation && agentOfMachine() == none &&
        (m_followed == none || m_document.selection().subject == Selection::Subject::Machine)) {
        const int agent =
            indexWhere(m_simulation->world().agents, &sim::Agent::machine, m_document.selection().machine);
        m_followed = agent < 0 ? m_followed : agent;
    }
    emit advanced();
}

void Playback::restart() {
    m_simulation = m_stage ? std::make_unique<sim::Simulation>(m_stage, m_stage->scenario.seed) : nullptr;
    m_log.clear();
    m_firedAt.clear();
    m_calledIn.clear();
    m_owed = 0;
    m_seekingUntil.reset();
    if (!m_simulation || m_followed >= countOf(m_simulation->world().agents))
        m_followed = none;
    if (m_simulation && m_followed == none)
        m_followed = indexWhere(m_simulation->world().agents, &sim::Agent::machine, m_document.selection().machine);
    emit restarted();
    emit advanced();
}

bool Playback::canRun() {
    if (!m_simulation)
        emit m_document.messageWanted(
            tr("This cannot run yet. %1: %2").arg(locationOf(m_staged, m_errors.front()), m_errors.front().message));
    return m_simulation != nullptr;
}

void Playback::play() {
    if (!canRun())
        return;
    m_seekingUntil.reset();
    m_owed = 1;
    m_sinceFrame.start();
    m_timer.start();
    emit playingChanged();
}

void Playback::pause() {
    m_timer.stop();
    m_seekingUntil.reset();
    emit playingChanged();
    emit advanced();
}

void Playback::step() {
    if (canRun())
        tick();
    pause();
}

void Playback::runToNextChange() {
    constexpr Milliseconds patience = 600'000;
    play();
    if (!m_simulation)
        return;
    m_seekingUntil = m_simulation->now() + patience;
    frame();
}

/// An action that is called in every think is logged only when that begins.
bool Playback::repeats(const sim::Happening& happening, const QString& text) {
    if (happening.kind != sim::Happening::Kind::Action)
        return false;
    const std::int64_t think = m_simulation->world().agents[happening.agent].thinks;
    return std::exchange(m_calledIn[{happening.agent, text}], think + 1) == think;
}

/// Gives whether the followed agent, or any if none is followed, has changed state.
bool Playback::tick() {
    constexpr std::size_t longestLog = 20'000;
    using Kind = sim::Happening::Kind;
    m_simulation->step();
    const bool followsMachine = m_followed != none && m_simulation->programOf(m_followed);
    bool hasChanged = false;
    for (const sim::Happening& happening : m_simulation->happenings()) {
        hasChanged |= happening.kind == Kind::Change && (!followsMachine || happening.agent == m_followed);
        if (happening.kind == Kind::Fired)
            m_firedAt[{happening.agent, m_simulation->programOf(happening.agent)->transitions[happening.first].id}] =
                m_simulation->now();
        if (const QString text = sim::describe(*m_simulation, happening); !text.isEmpty() && !repeats(happening, text))
            m_log.push_back({happening.time, happening.agent, text, happening.kind});
    }
    while (m_log.size() > longestLog)
        m_log.pop_front();
    emit ticked();
    return hasChanged;
}

/// Gives whether the search is over.
bool Playback::seek() {
    for (const QDeadlineTimer time(workingMilliseconds); !time.hasExpired();) {
        if (tick())
            return true;
        if (m_simulation->now() >= *m_seekingUntil) {
            emit m_document.messageWanted(tr("No state changed in ten minutes of game time."));
            return true;
        }
    }
    return false;
}

void Playback::frame() {
    if (m_seekingUntil) {
        if (seek())
            pause();
    } else {
        m_owed += toSeconds(m_sinceFrame.restart()) * m_speed * m_stage->scenario.ticksPerSecond;
        for (const QDeadlineTimer time(workingMilliseconds); m_owed >= 1 && !time.hasExpired(); --m_owed)
            tick();
        m_owed = std::min(m_owed, 1.0);
    }
    emit advanced();
}

void Playback::command(const sim::Command& command) {
    if (m_simulation)
        m_simulation->command(command);
    emit advanced();
}

void Playback::follow(int agent) {
    m_followed = agent;
    Selection selection = m_document.selection();
    if (const int machine = m_simulation->world().agents[agent].machine;
        machine != none && machine != selection.machine) {
        selection.machine = machine;
        selection.items.clear();
        m_document.select(selection);
    }
    emit advanced();
}

int Playback::agentOfMachine() const {
    const engine::Program* program = m_simulation && m_followed != none ? m_simulation->programOf(m_followed) : nullptr;
    return program && program->machine.id == m_document.machine().id ? m_followed : none;
}

render::Live Playback::live() const {
    const int agent = agentOfMachine();
    if (agent == none || !hasBegun())
        return {};
    render::Live live = render::liveView(*m_simulation, agent);
    // On the run's clock, so that a flash stays while the run is paused.
    const double lasts = 800 * std::max(m_speed, 0.25);
    for (const engine::TransitionCode& transition : m_simulation->programOf(agent)->transitions)
        if (const auto fired = m_firedAt.constFind({agent, transition.id}); fired != m_firedAt.cend())
            live.flashes[transition.id] = std::max(0.0, 1 - static_cast<double>(m_simulation->now() - *fired) / lasts);
    return live;
}

} // namespace sandtable::ui
