#pragma once

#include "sim/simulation.h"

namespace sandtable::debug {

/// What one call of a curve gives now.
struct CurveReading {
    Item user;      ///< In the program's machine: where the call stands, or that of the function that has it.
    QString member; ///< For whom or where, in a rule with `each` or a query.
    QPointF at;
};

inline constexpr int mostCurveReadings = 32;

/// For each place where the agent's machine calls one of these of Program::curves, in document order. It leaves out
/// what cannot be known between two ticks: chance, an action's values, the time in a state that is not active.
QList<CurveReading> readCurves(const sim::Debuggee& debuggee, int agent, const QSet<int>& curves);

} // namespace sandtable::debug
