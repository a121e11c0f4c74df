#pragma once

#include "model/machine.h"

namespace sandtable::test {

/// A line for each transition, in order of priority: "A -> B: on alarm when Seen / Shout()".
QStringList arrowsOf(const Machine& machine);
/// A line for each input: "OwnHealth: number".
QStringList inputsOf(const Machine& machine);
/// The machine's states as the document file writes them, without declarations or geometry.
QByteArray statesOf(const Machine& machine);

} // namespace sandtable::test
