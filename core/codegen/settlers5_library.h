#pragma once

#include "codegen/game_library.h"

namespace sandtable::codegen {

/// In Lua 5.0, with `$P$` for the export's one global table.
const GameLibrary& settlersLibrary();
/// The whole file, around its machines.
QString settlersFrame();

} // namespace sandtable::codegen
