#pragma once

#include "sim/machine_edit.h"
#include "vm/event_queue.h"

namespace sandtable::sim {

/// Moves one agent's memory, and the inputs that follow it, from the layout of one program to that of its edited
/// successor.
class Translation {
public:
    /// Fills the `fresh` memory with all but the active states.
    Translation(const MachineEdit& edit, engine::ConstMemory old, engine::Memory fresh);

    /// The innermost states to make active again; nothing if one has no counterpart.
    std::optional<std::vector<int>> leaves() const;
    /// The old program's tasks that were running, and that the edit has changed or taken away.
    std::vector<int> lostTasks() const;
    /// Once engine::Runner::carryOver() has succeeded. `now` is the time on the machine's clock.
    void goOn(Milliseconds now);
    /// If it has not: the machine will start again.
    void startAgain();

private:
    void values();
    void inputs();
    void events();
    void queueAgain(const engine::EventQueue::Waiting& waiting);
    void progress(int old, int state);
    void history(const engine::StateCode& old, const engine::StateCode& code);
    void restartTimers(int state, double now);

    int counterpartOf(const engine::Slot& slot) const;
    int counterpartOfState(const engine::Slot& slot, int old) const;
    int counterpartInQueue(const engine::Slot& slot) const;
    bool wasActive(int old) const { return old != none && engine::isActive(m_from, m_old, old); }
    bool stays(int transition) const;
    bool isUnchanged(int old, int now) const { return m_edit.isSameCode(old, now, m_old, m_new); }
    bool keepsTask(int old, int state) const;

    MachineEdit m_edit;
    const engine::Program& m_from;
    const engine::Program& m_to;
    const Correspondence& m_same;
    engine::ConstMemory m_old;
    engine::Memory m_new;
};

} // namespace sandtable::sim
