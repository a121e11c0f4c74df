#pragma once

#include "sim/simulation.h"

#include <map>

namespace sandtable::trials {

/// Notices, during a run, who gets stuck and who flickers.
class AnomalyDetector {
public:
    /// After each tick.
    void note(const sim::Simulation& simulation);

    /// Was sent somewhere, and came no quarter of a cell further in five seconds; or had its turn ended for it.
    QStringList stuck;
    /// Changed state in each of ten thinks in a row.
    QStringList flickered;

private:
    struct Streak {
        std::int64_t lastThink = 0;
        int length = 0;
    };
    struct Standstill {
        QPointF position;
        Milliseconds since = 0;
    };

    void noteChange(const sim::Simulation& simulation, int agent);
    void noteMovement(const sim::Simulation& simulation);

    std::map<int, Streak> m_streaks;         ///< By agent.
    std::map<int, Standstill> m_standstills; ///< By unit.
};

} // namespace sandtable::trials
