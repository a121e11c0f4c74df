#pragma once

#include "model/document.h"

/// How much is simulated for a page. It is counted and not timed, so that every computer writes the same page. One
/// unit for one tick counts as 1, and takes about a microsecond.
namespace sandtable::design {

inline constexpr double workForOneRun = 4e6;
inline constexpr double workForAllRuns = 6e6;
inline constexpr double workForReasons = 1e6; ///< Of one run.
inline constexpr double workForTests = 5e6;
inline constexpr double workForSweeps = 5e6;

/// What a tick costs besides its units.
inline constexpr int workOfEmptyTick = 4;

/// Judged beforehand, as if all the waves were on the map at once. It is at least 1.
double workOfRun(const Scenario& scenario, double seconds);
/// For how long a test runs at most.
double secondsOfTest(const Scenario& scenario, const ScenarioTest& test);

} // namespace sandtable::design
