#pragma once

#include "compiler/problem.h"
#include "model/document.h"

namespace sandtable {

/// How many a run starts with.
qsizetype unitsIn(const Scenario& scenario);

/// Whether a piece runs the machine, or a unit that can appear during a run.
bool scenarioRuns(const Document& document, const Scenario& scenario, const QString& machine);

/// Whether a scenario's pieces fit the kinds, teams and machines that they name. Errors keep it from running.
std::vector<Problem> checkScenario(const Document& document, const Scenario& scenario);

} // namespace sandtable
