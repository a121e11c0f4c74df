#pragma once

#include "compiler/problem.h"
#include "model/document.h"

#include <QSet>

namespace sandtable {

/// How many a run starts with.
qsizetype unitsIn(const Scenario& scenario);

/// The names of those that a piece runs, or a unit that can appear during a run.
QSet<QString> machinesRunIn(const Document& document, const Scenario& scenario);

/// Whether a scenario's pieces fit the kinds, teams and machines that they name. Errors keep it from running.
std::vector<Problem> checkScenario(const Document& document, const Scenario& scenario);

} // namespace sandtable
