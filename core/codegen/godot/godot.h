#pragma once

#include "codegen/generate.h"

namespace sandtable::codegen {

/// A Godot 4 project: an add-on with the whole document and a node for each machine, and a scene for each scenario.
/// Throws Error for a namespace with which a class would get the name of one of Godot's.
Folder godotProject(const Document& document, const FolderOptions& options);

} // namespace sandtable::codegen
