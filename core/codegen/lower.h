#pragma once

#include "codegen/ir.h"
#include "compiler/program.h"

namespace sandtable::codegen {

/// Whether the module gets `store` and `restore`, and `think` and `update`. A game that saves all of its scripts'
/// data and has a clock of its own needs only `start` and `step`.
/// For a game whose built-in sensors and orders the export supplies, the previews stand in for inputs and actions.
enum class Interface { Full, Bare, WithPreviews };

/// The one lowering. The program must be free of errors. A printer makes the fields, sets any parameters, and calls
/// `start`, or `restore` with a saved game.
Module lower(const engine::Program& program, Interface interface = Interface::Full);

} // namespace sandtable::codegen
