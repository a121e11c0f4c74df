#pragma once

#include "debug/probe.h"
#include "model/site.h"

#include <QSet>

namespace sandtable::debug {

struct Breakpoint {
    enum class On { Enter, Leave, Fire, Condition };

    On on = On::Enter;
    int machine = 0; ///< Its id.
    int id = noId;   ///< Of the state or transition.
    QString condition;
    int agent = engine::none; ///< `none` for all who run the machine, as their own or inside a state.
    bool isEnabled = true;

    Item item() const {
        return {on == On::Condition ? Part::Machine : on == On::Fire ? Part::Transition : Part::State, id};
    }
    bool operator==(const Breakpoint&) const = default;
};

/// "enters Flee"
QString describe(const Breakpoint& breakpoint, const Machine& machine);

/// Tests breakpoints, tick by tick. A condition breaks when it becomes true, not for as long as it is.
class BreakpointMonitor {
public:
    struct Hit {
        int agent = 0;
        QString text;
        int machine = noId; ///< The breakpoint's.
    };

    BreakpointMonitor() = default;
    /// Begins at the debuggee's present tick.
    BreakpointMonitor(const QList<Breakpoint>& breakpoints, const sim::Debuggee& debuggee);

    /// After each tick.
    std::optional<Hit> check(const sim::Debuggee& debuggee);

private:
    struct Entry {
        Breakpoint breakpoint;
        QSet<int> holding;
        /// Of a condition: one for each use of its machine.
        QHash<const engine::Program*, QList<Probe>> probes;
        std::shared_ptr<const void> programs; ///< Kept, so that no other program gets the address of one.
    };

    static bool holds(Entry& entry, const sim::Debuggee& debuggee, int agent);
    static int whoBegan(Entry& entry, const sim::Debuggee& debuggee);

    std::vector<Entry> m_entries;
};

} // namespace sandtable::debug
