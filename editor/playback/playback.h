#pragma once

#include "base/error.h"
#include "debug/breakpoints.h"
#include "document/open_document.h"
#include "playback/comparison.h"
#include "render/live.h"

#include "document/job.h"
#include "playback/open_log.h"
#include <QElapsedTimer>
#include <QTimer>

namespace sandtable::ui {

using debug::Tick;

/// A moment of some other run than the scenario's own, such as that at which a test fails.
struct RunMoment {
    int scenario = 0; ///< Its position in the document.
    int seed = 0;
    QList<Intervention> orders;
    Tick tick = 0;
    int agent = engine::none;
    std::optional<Document> variant; ///< To run in place of the open document, such as with a sweep's values.
};

/// Runs the selected scenario, or else a log, forwards and back. It owns the only clock, and all views follow it.
class Playback : public QObject {
    Q_OBJECT

public:
    explicit Playback(OpenDocument& document);

    /// What the debugger shows. Null while errors keep the scenario from running, or after memory has run out.
    const debug::Run* run() const { return m_log ? static_cast<debug::Run*>(&m_log->run()) : m_run.get(); }
    const sim::Debuggee* debuggee() const { return run() ? &run()->present() : nullptr; }
    /// The same for the views that need a simulated world. Null too while a log is open.
    const debug::Recording* recording() const { return m_run.get(); }
    const sim::Simulation* simulation() const { return m_run ? &m_run->simulation() : nullptr; }
    /// What keeps the document as it is now from running.
    const std::vector<Problem>& errors() const { return m_errors; }
    /// Whether the simulation has.
    bool hasBegun() const { return m_run && m_run->tick() > 0; }
    /// Whether the simulation or the log has got past its start.
    bool isUnderWay() const { return run() && run()->tick() > 0; }
    bool isPlaying() const { return m_timer.isActive(); }
    /// How far the clock is between the last tick and the next.
    double blend() const { return isPlaying() && !m_fastForward ? std::min(1.0, m_owed) : 1; }

    void play();
    void pause();
    void restart();
    void step();
    /// Runs at full speed until the followed agent changes state.
    void runToNextChange();
    /// Runs at full speed, and pauses there.
    void runTo(Tick tick) { fastForward({tick}); }
    /// Pauses there, or as near as the run has got.
    void seek(Tick tick);
    void backToLastChange();
    void setSpeed(double speed) { m_speed = speed; }
    void command(const sim::Command& command);
    void open(const RunMoment& moment);
    /// Plays a saved run of the open document, and stops where it no longer goes as it did.
    void open(const Replay& replay);

    /// Plays the same seed and orders on the machines as they are now, beside the run from before they were edited.
    void replayAndCompare();
    void stopComparing();
    bool isComparing() const { return m_comparison || (m_log && m_log->hasWhatIf()); }
    /// Where the run parts from an earlier one, or from what the game did.
    std::optional<debug::Difference> difference() const;
    /// Null unless two simulations are being compared.
    const Comparison* comparison() const { return m_comparison.get(); }

    /// It is read in the background, and then shown at this tick or at its start.
    void openLog(const QString& path, std::optional<Tick> tick = {}, int agent = engine::none);
    /// Shows a log as a game writes it, from this byte on.
    void followGame(const QString& path, std::int64_t from = 0);
    /// The simulation waits meanwhile.
    void showLog(const std::shared_ptr<OpenLog>& log);
    void closeLog();
    /// Null while the scenario is shown.
    const OpenLog* log() const { return m_log.get(); }
    /// Whether a log is being read or compared.
    bool isBusy() const { return m_opening.isRunning() || m_comparing.isRunning(); }
    void cancelLogWork();
    /// Whether the view keeps up with a running game.
    bool isLive() const { return isPlaying() && m_keepsUp; }
    void backToLive();
    void goToDifference();

    const QList<debug::Breakpoint>& breakpoints() const { return m_breakpoints; }
    void setBreakpoints(const QList<debug::Breakpoint>& breakpoints);

    /// The agent that the map and the watch show, or none.
    int followed() const { return m_followed; }
    /// Null unless it runs a machine now.
    const engine::Program* followedProgram() const { return run() ? debuggee()->programOf(m_followed) : nullptr; }
    /// Shows its machine, too.
    void follow(int agent);
    /// The followed agent, if it runs the machine that is being edited.
    int agentOfMachine() const;
    /// The followed agent's latest think. Nothing while the run is playing.
    const std::optional<debug::Thought>& thought() const;

    render::Live live() const;
    void setShowsHeat(bool shows);

signals:
    /// After each tick of the simulation, while its happenings are there to be read.
    void ticked();
    /// Once a frame, and after anything else that changes what the views show.
    void advanced();
    /// The clock has been moved, or another run has begun.
    void jumped();
    /// What was recorded after this tick is void.
    void rewritten(sandtable::debug::Tick after);
    void playingChanged();
    /// The run has paused by itself, at something that wants explaining.
    void halted();
    /// A log has been opened or closed, or work on one has begun or ended.
    void logChanged();
    /// The game that is followed has got further.
    void logGrew();

private:
    /// A run at full speed.
    struct FastForward {
        Tick until = 0;
        bool awaitsChange = false;
    };

    /// The simulation, while a log is open and nothing has been edited.
    struct SetAside {
        std::unique_ptr<debug::Recording> run;
        int followed = engine::none;
    };

    debug::Run* movableRun() { return m_log ? static_cast<debug::Run*>(&m_log->run()) : m_run.get(); }
    int firstAgentOfMachine() const;
    void resetMonitor();
    void followDocument();
    void followSelection();
    void begin(std::optional<debug::Recipe> recipe);
    void adoptEdits();
    void give(const sim::Command& command);
    void keepEarlier();
    void fastForward(FastForward target);
    void frame();
    bool tick();
    void halt(int agent, const QString& why);
    void haltAtDifference();
    bool tryOrAbandon(const std::function<void()>& work);
    void abandon(const Error& failure);
    bool canRun();
    void announce();
    void addPast(render::Live& live, int agent) const;
    // In playback_log.cpp.
    void loadLog(const std::function<std::shared_ptr<OpenLog>(const AnyJob::Cancelled&)>& read,
                 const std::function<void()>& then);
    void beginShowing();
    int loggedAgentOfMachine() const;
    /// Whether all has been played that a running game has written.
    bool waitsForGame() const;
    void arriveAtEnd();
    void followSomeAgent();
    void pollLog();
    void stopFollowing();
    void compareWithLog();
    void showOtherPast();

    OpenDocument& m_document;
    Document m_compiledFrom;
    Document m_good; ///< The last version that could run.
    int m_scenario = -1;
    std::shared_ptr<const sim::Setup> m_setup;   ///< For a fresh run.
    std::shared_ptr<const sim::Setup> m_adopted; ///< What this run goes on with after the last edit.
    std::vector<Problem> m_errors;

    std::unique_ptr<debug::Recording> m_run;
    std::optional<debug::Recipe> m_earlier; ///< The last run that began before an edit,
    Tick m_earlierEnd = 0;                  ///< and how far it went.
    std::unique_ptr<Comparison> m_comparison;
    Replay m_expected;
    std::shared_ptr<OpenLog> m_log;
    SetAside m_setAside;
    Job<std::shared_ptr<OpenLog>> m_opening;
    Job<std::shared_ptr<logs::LogRun>> m_comparing;
    QTimer m_polling;
    bool m_keepsUp = false; ///< With a game, whatever the speed.
    QList<debug::Breakpoint> m_breakpoints;
    debug::BreakpointMonitor m_monitor;

    int m_followed = engine::none;
    QTimer m_timer;
    QElapsedTimer m_sinceFrame;
    double m_speed = 1;
    double m_owed = 0; ///< Ticks that are due.
    std::optional<FastForward> m_fastForward;
    bool m_showsHeat = false;
    mutable bool m_knowsThought = false;
    mutable std::optional<debug::Thought> m_thought;
};

} // namespace sandtable::ui
