#pragma once

#include "model/machine.h"

namespace sandtable::test {

/// A machine without errors that draws on every construct of the `game` rules. It controls nothing, so it uses no
/// built-in sensor or order. The same seed gives the same machine.
Machine randomMachine(int seed);

} // namespace sandtable::test
