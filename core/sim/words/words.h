#pragma once

#include "sim/words/calls.h"

/// The vocabulary's sensors and actions in the simulated world. The other headers here hold their implementations.
namespace sandtable::sim {

Value readSensor(Word word, const SensorCall& call);
/// An action that is aimed at something missing does nothing, and so does a unit's once it is dead.
void performAction(Word word, const ActionCall& call);

} // namespace sandtable::sim
