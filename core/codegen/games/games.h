#pragma once

#include "codegen/generate.h"
#include "compiler/compile.h"

/// The exports that bring their own host, written for one game.
namespace sandtable::codegen {

/// With errors only. A machine with other rules than the game's is one.
engine::Compiled compileForExport(const Document& document, const Machine& machine);

/// Sets up the scenario's armies with all of their machines. If none has one, an army is made up for `machine`.
Generated settlers5(const Document& document, const Machine& machine, const Scenario& scenario);

Generated warcraft3(const Document& document, const Machine& machine);
Generated rpgmaker(const Document& document, const Machine& machine);

} // namespace sandtable::codegen
