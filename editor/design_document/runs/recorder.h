#pragma once

#include "debug/recording.h"
#include "design_document/runs/recorded_run.h"

#include <QTransform>

namespace sandtable::design {

/// Takes down a run as it goes, for as many units as a page can hold.
class Recorder {
public:
    Recorder(const Page& page, debug::Recording& recording, RecordedRun& run);

    /// Makes a tick of the recording. `afterTick` is called before the orders that follow it are given.
    void step(const std::function<void()>& afterTick);
    /// About how many bytes of the page the run takes so far.
    double bytes() const { return m_bytes; }
    /// Of the units that there have been.
    int unitsLeftOut() const { return m_unitsLeftOut; }

private:
    struct Slot {
        int generation = -1;
        int token = -1;
    };

    void noteAgents();
    void notePhases(bool isAfterThinks);
    int situationOf(int configuration, const RecordedAgent& agent);
    void noteHappenings();
    void noteUnits();
    int addUnit(int slot);
    void noteItems();
    void noteValues(int agent);
    void place(Token& token, Milliseconds time, QPointF at, double health);
    Milliseconds thinkTime() const { return m_simulation.timeAt(m_simulation.tick() - 1); }
    bool isShown(int unit) const;

    const Page& m_page;
    debug::Recording& m_recording;
    const sim::Simulation& m_simulation;
    RecordedRun& m_run;
    QTransform m_view; ///< From world units to steps.
    double m_tolerance = 0;
    int m_stride = 1;                              ///< In a crowd, one unit in so many is shown.
    std::vector<int> m_agents;                     ///< By the world's agent: the run's, or -1.
    std::vector<Slot> m_slots;                     ///< By unit.
    QHash<std::pair<int, int>, int> m_otherTokens; ///< By agent and variable, or by -1 and an item's piece.
    QHash<std::pair<int, int>, int> m_situations;  ///< By the history's configuration, and whether it is dead.
    double m_bytes = 0;
    int m_unitsLeftOut = 0;
};

/// Chooses the agents that can be followed, and finds the reasons for their changes by making those ticks again.
/// Gives the bytes that this adds, which stay near `room`.
double explainRun(const Page& page, debug::Recording& recording, RecordedRun& run, double room, const TimeLimit& limit);

} // namespace sandtable::design
