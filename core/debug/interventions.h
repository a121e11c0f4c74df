#pragma once

#include "model/trial.h"
#include "sim/simulation.h"

namespace sandtable::debug {

bool isForAgent(CommandKind kind);

/// Throws Error for a name that the run does not have.
sim::Command commandFor(const sim::Simulation& simulation, const Intervention& intervention);

/// Carries out those that are due before the next tick. Throws Error for a name that the run does not have.
void intervene(sim::Simulation& simulation, const QList<Intervention>& interventions);

/// A command by names instead of numbers, as it is about to be given. Throws Error for one that adopts an edit.
Intervention interventionFor(const sim::Simulation& simulation, const sim::Command& command);

} // namespace sandtable::debug
