#pragma once

#include "document/open_document.h"
#include "playback/hindsight.h"
#include "playback/open_log.h"
#include "playback/roster.h"
#include "render/live.h"

namespace sandtable::ui {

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
///
/// A simulation is compiled and changed on a worker's thread, in the order in which that is asked for. What is quick
/// is done when the call returns. Until the rest is, the views see the run as it was, and a signal tells them when it
/// has changed. They keep no reference into it beyond that.
class Playback : public QObject {
    Q_OBJECT

public:
    explicit Playback(OpenDocument& document);

    /// What the debugger shows. Null while it is prepared, while errors keep it from running, or after a failure.
    const debug::Run* run() const { return m_log ? static_cast<debug::Run*>(&m_log->run()) : recording(); }
    const sim::Debuggee* debuggee() const { return run() ? &run()->present() : nullptr; }
    /// The same for the views that need a simulated world. Null too while a log is open.
    const debug::Recording* recording() const { return session() ? &session()->run() : nullptr; }
    const sim::Simulation* simulation() const { return recording() ? &recording()->simulation() : nullptr; }
    /// Whether there is no run until one is asked for, as by playing.
    bool waitsToBeAsked() const { return m_needsCompiling && !run(); }
    static QString howToPrepare();
    /// What keeps the document as it is now from running, or the first of that.
    const std::vector<Problem>& errors() const { return m_errors; }
    /// Whether the simulation has.
    bool hasBegun() const { return recording() && recording()->tick() > 0; }
    /// Whether the simulation or the log has got past its start.
    bool isUnderWay() const { return run() && run()->tick() > 0; }
    bool isPlaying() const { return m_timer.isActive(); }
    /// How far the clock is between the last tick and the next.
    double blend() const { return isPlaying() && !m_fastForward ? std::min(1.0, m_owed) : 1; }

    /// Whether the run is yet to show something that has been asked for. Playing on does not count.
    bool isWorking() const;
    /// Says what is taking long, if anything is.
    QString lengthyWork() const;
    /// Leaves the run as it is shown, and paused.
    void cancelWork();

    void play();
    void pause();
    void restart();
    void step();
    using IsDone = std::function<bool(const sim::World&)>;
    void stepUntil(const IsDone& isDone, int mostTicks);
    /// Runs at full speed until the followed agent changes state.
    void runToNextChange();
    /// Runs at full speed, and pauses there.
    void runTo(Tick tick) { fastForward({tick}); }
    /// Pauses there, or as near as the run has got.
    void seek(Tick tick);
    void backToLastChange();
    void setSpeed(double speed) { m_speed = speed; }
    void command(const sim::Command& command);
    void open(const RunMoment& moment) { openAsSaved(moment, {}); }
    /// Plays a saved run of the open document, and stops where it no longer goes as it did.
    void open(const Replay& replay);

    /// Plays the same seed and orders on the machines as they are now, beside the run from before they were edited.
    void replayAndCompare();
    void stopComparing();
    bool isComparing() const { return comparison() || (m_log && m_log->hasWhatIf()); }
    /// Where the run parts from an earlier one, or from what the game did.
    std::optional<debug::Difference> difference() const;
    /// Null unless two simulations are being compared.
    const Comparison* comparison() const { return session() ? session()->comparison() : nullptr; }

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
    int followed() const { return run() ? m_followed : engine::none; }
    /// Null unless it runs a machine now.
    const engine::Program* followedProgram() const { return run() ? debuggee()->programOf(m_followed) : nullptr; }
    /// Shows its machine too, unless it runs the one that is shown.
    void follow(int agent);
    /// The followed agent, if it runs the machine that is being edited, as its own or inside a state.
    int agentOfMachine() const;
    /// The followed program's id for a state or transition of the machine that is being edited, or `noId`.
    int copyOf(Item item) const;
    /// Where an item of the followed program is drawn.
    debug::Origin originOf(Item item) const;
    /// The followed agent's latest think. Nothing while the run is playing, or until it has been worked out.
    const std::optional<debug::Thought>& thought() const;
    /// Those of the followed agent that are worth showing on the map.
    QList<debug::Search> searches() const;

    render::Live live() const;
    void setShowsHeat(bool shows);

signals:
    /// After each tick of the simulation.
    void ticked(const std::vector<sandtable::sim::Happening>& happenings);
    /// Once a frame, and after anything else that changes what the views show.
    void advanced();
    /// The clock has been moved, or another run has begun.
    void jumped();
    /// What was recorded after this tick is void.
    void rewritten(sandtable::debug::Tick after);
    void playingChanged();
    /// See lengthyWork().
    void workChanged();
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

    const Session* session() const { return m_sessions && !m_log ? &m_sessions->shown() : nullptr; }
    void ask(requests::Kind kind, const std::function<void()>& begin);
    /// The same, but says why if there turns out to be no run.
    void askOfRun(requests::Kind kind, const std::function<void()>& begin);
    void refuseToRun();
    void forgetRequests();
    /// A huge document's run, or one of very large agents, is prepared only when it is asked for, or is in use.
    void followDocument(bool isAsked = false);
    /// Whether a fresh run would not be the same.
    bool isInUse() const;
    void compileIfNeeded();
    void followSelection();
    void followSelectedMachine();
    int firstAgentOfMachine() const;
    void showMachine(int id);
    void renumberAgents(const Roster& before);
    void openAsSaved(const RunMoment& moment, const Replay& saved);
    void keepEarlier();
    void showRun(std::shared_ptr<TwinSessions> sessions);
    void abandon(const Error& failure);
    void announce();
    // These are parts of a request, as they start work.
    void compile(bool isAsked);
    void takeSetup(sim::SetupResult made);
    void beginAfresh();
    void begin(const Session::Plan& plan, const std::function<void()>& then = {});
    void change(const std::function<void(Session&)>& how, const std::function<void()>& then);
    /// A change that voids the future.
    void rewrite(const std::function<void(Session&)>& how);
    void tickSimulation(const std::function<void(bool stops)>& then);
    void stepOn(const IsDone& isDone, int mostTicks);
    // In playback_clock.cpp.
    /// Unlike pause(), it lets steps and seeks go on.
    void stopClock();
    void fastForward(FastForward target);
    bool mayBreak() const { return !m_fastForward || m_fastForward->awaitsChange; }
    bool isDue() const;
    void frame();
    void playSimulation();
    void playOn();
    void playLog();
    /// Halts if need be, and gives whether the run is to pause.
    bool stopsAt(const TickOutcome& outcome);
    bool stopIfArrived();
    void halt(int agent, const QString& why);
    void haltAtDifference();
    // In playback_lights.cpp.
    void addFailing(render::Live& live) const;
    void addFlashes(render::Live& live, int agent) const;
    void addMuted(render::Live& live) const;
    // In playback_log.cpp.
    void loadLog(const std::function<std::shared_ptr<OpenLog>(const AnyJob::Cancelled&)>& read,
                 const std::function<void()>& then);
    void beginShowing();
    void resetLogMonitor();
    /// Gives whether the run is to pause.
    bool tickLog();
    bool seekInLog(Tick tick);
    bool tryOrAbandon(const std::function<void()>& work);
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
    Worker m_worker;
    mutable Hindsight m_hindsight{m_worker};
    Document m_compiledFrom;
    int m_scenario = -1;
    bool m_needsCompiling = false;             ///< The last attempt has failed, was cancelled or is put off.
    std::shared_ptr<const sim::Setup> m_setup; ///< For a fresh run.
    std::vector<Problem> m_errors;

    std::shared_ptr<TwinSessions> m_sessions; ///< They wait while a log is open and nothing is edited.
    std::optional<debug::Recipe> m_earlier;   ///< The last run that began before an edit,
    Tick m_earlierEnd = 0;                    ///< and how far it went.
    std::shared_ptr<OpenLog> m_log;
    int m_followedBeforeLog = engine::none;
    Job<std::shared_ptr<OpenLog>> m_opening;
    Job<std::shared_ptr<logs::LogRun>> m_comparing;
    QTimer m_polling;
    bool m_keepsUp = false; ///< With a game, whatever the speed.
    QList<debug::Breakpoint> m_breakpoints;
    debug::BreakpointMonitor m_logMonitor;

    int m_followed = engine::none;
    std::optional<Roster> m_roster; ///< Of the run that an edit has ended, until the next is there.
    bool m_hasMissedSelection = false;
    QTimer m_timer;
    QElapsedTimer m_sinceFrame;
    double m_speed = 1;
    double m_owed = 0;        ///< Ticks that are due.
    bool m_hasTicked = false; ///< Since the views were last told.
    std::optional<FastForward> m_fastForward;
    bool m_showsHeat = false;
    mutable bool m_knowsLoggedThought = false;
    mutable std::optional<debug::Thought> m_loggedThought;
};

} // namespace sandtable::ui
