#pragma once

#include "debug/breakpoints.h"
#include "playback/comparison.h"

namespace sandtable::ui {

using debug::Tick;

/// What has come of a tick.
struct TickOutcome {
    bool hasChanged = false; ///< The followed agent's state, or anyone's if none is followed.
    bool hasParted = false;  ///< From the run that this one is compared with.
    bool isAsSaved = true;
    QString whyNotAsSaved; ///< If that is known.
    std::optional<debug::BreakpointMonitor::Hit> hit;
    std::vector<sim::Happening> happenings;

    /// Marks the hit in the run if that `mayBreak` and nothing else stops it, and otherwise forgets it.
    void markBreak(debug::Run& run, bool mayBreak);
};

/// Of the tick that the debuggee has just made, as far as it can tell by itself.
TickOutcome outcomeOfTick(const sim::Debuggee& debuggee, int followed, debug::BreakpointMonitor& monitor);

/// A simulation with all that goes along with it from tick to tick. It knows nothing of threads or views.
class Session {
public:
    struct Plan {
        debug::Recipe recipe;
        std::optional<debug::Recipe> earlier; ///< To compare with.
        Replay saved;                         ///< How it went when it was saved.
    };

    explicit Session(const Plan& plan);

    const debug::Recording& run() const { return m_run; }
    const Comparison* comparison() const { return m_comparison ? &*m_comparison : nullptr; }

    /// See Recording::catchUp().
    void catchUp(const Session& later);
    void setBreakpoints(const QList<debug::Breakpoint>& breakpoints);
    TickOutcome tick(int followed, bool mayBreak);
    void seek(Tick tick);
    void command(const sim::Command& command);
    /// Goes on with the machines of a document for which sim::canAdopt() holds.
    void adopt(const Document& edited);
    void stopComparing() { m_comparison.reset(); }

private:
    void give(const sim::Command& command);

    debug::Recording m_run;
    std::optional<Comparison> m_comparison;
    Replay m_saved;
    QList<debug::Breakpoint> m_breakpoints;
    debug::BreakpointMonitor m_monitor;
    Document m_edited;
    std::shared_ptr<const sim::Setup> m_adopted; ///< What the run goes on with after that edit.
};

/// A session in two copies, so that the views can read one while another thread changes the other. Only that thread
/// calls beginChange(), and it must rest during show().
class TwinSessions {
public:
    explicit TwinSessions(const Session::Plan& plan) : m_shown(plan) {}

    const Session& shown() const { return m_shown; }

    /// The copy to change. It is like the one shown, whatever has become of earlier changes.
    Session& beginChange() {
        if (std::exchange(m_isSpareSound, false))
            m_spare->catchUp(m_shown);
        else
            m_spare.emplace(m_shown);
        return *m_spare;
    }

    /// After a change that has gone through.
    void show() {
        std::swap(m_shown, *m_spare);
        m_isSpareSound = true;
    }

private:
    Session m_shown;
    std::optional<Session> m_spare;
    bool m_isSpareSound = false; ///< Whether it is what was shown before.
};

} // namespace sandtable::ui
