#pragma once

#include "document/open_document.h"
#include "render/live.h"
#include "sim/simulation.h"

#include <QElapsedTimer>
#include <QTimer>

#include <deque>

namespace sandtable::ui {

struct LogEntry {
    Milliseconds time = 0;
    int agent = engine::none;
    QString text;
    sim::Happening::Kind kind = sim::Happening::Kind::Change;
};

/// Runs the selected scenario. It owns the only simulation clock, and all views follow it.
class Playback : public QObject {
    Q_OBJECT

public:
    explicit Playback(OpenDocument& document);

    /// Null while errors keep the scenario from running.
    const sim::Simulation* simulation() const { return m_simulation.get(); }
    /// What keeps the document as it is now from running.
    const std::vector<Problem>& errors() const { return m_errors; }
    bool hasBegun() const { return m_simulation && m_simulation->world().tick > 0; }
    bool isPlaying() const { return m_timer.isActive(); }
    /// How far the clock is between the last tick and the next.
    double blend() const { return isPlaying() && !m_seekingUntil ? std::min(1.0, m_owed) : 1; }
    const std::deque<LogEntry>& log() const { return m_log; }

    void play();
    void pause();
    void restart();
    void step();
    /// Runs at full speed until the followed agent changes state.
    void runToNextChange();
    void setSpeed(double speed) { m_speed = speed; }
    void command(const sim::Command& command);

    /// The agent that the map and the watch show, or none.
    int followed() const { return m_followed; }
    /// Shows its machine, too.
    void follow(int agent);
    /// The followed agent, if it runs the machine that is being edited.
    int agentOfMachine() const;
    render::Live live() const;

signals:
    /// After each tick, while its happenings are there to be read.
    void ticked();
    /// Once a frame, and after anything else that changes what the views show.
    void advanced();
    void restarted();
    void playingChanged();

private:
    void followDocument();
    void followSelection();
    void frame();
    bool tick();
    bool seek();
    bool canRun();
    bool repeats(const sim::Happening& happening, const QString& text);

    OpenDocument& m_document;
    Document m_staged;
    int m_scenario = -1;
    std::shared_ptr<const sim::Stage> m_stage;
    std::unique_ptr<sim::Simulation> m_simulation;
    std::vector<Problem> m_errors;
    int m_followed = engine::none;
    QTimer m_timer;
    QElapsedTimer m_sinceFrame;
    double m_speed = 1;
    double m_owed = 0; ///< Ticks that are due.
    std::optional<Milliseconds> m_seekingUntil;
    std::deque<LogEntry> m_log;
    QHash<std::pair<int, QString>, std::int64_t> m_calledIn;
    QHash<std::pair<int, TransitionId>, Milliseconds> m_firedAt;
};

} // namespace sandtable::ui
