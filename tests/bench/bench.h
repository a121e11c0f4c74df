#pragma once

#include "bench/report.h"
#include "model/document.h"

#include <functional>

/// Work is timed by Google Benchmark, and then set beside its peer and its target.
namespace sandtable::bench {

/// Does the work once. Everything that it needs has been made beforehand.
using Work = std::function<void()>;

enum class Clock { Wall, Processor };

/// `prepare` runs only if the benchmark is chosen. The time is that of the work divided by `parts`.
void time(const QString& name, const std::function<Work()>& prepare, double parts = 1, Clock clock = Clock::Wall);
/// A figure that is not a time, which `measure` gives once.
void figure(const QString& name, const std::function<double()>& measure);

/// That `name` divided by `peer` is at most this. Without a peer, it is `name` itself, in seconds if it is a time.
void target(const QString& name, const QString& peer, double most);

/// A machine with two conditional transitions for each state. `fanOut` states lie side by side at each level, and
/// a share of the transitions lead anywhere instead of to a near sibling.
Machine chart(int states, int fanOut, double farShare);

/// chart() in levels of ten, each in a grid. Graphviz would take minutes for the largest.
Machine gridChart(int states);

void addPaths();
void addRuns();
void addChecks();
void addSizes();
void addDiagrams();
void addEdits();
void addStalls();
void addLogs();
void addVersions();

} // namespace sandtable::bench
