#pragma once

#include "codegen/classes/package.h"

namespace sandtable::codegen::classes {

struct Source {
    QString file; ///< What its classes get as TypeDefinition::file.
    QString text;
};

/// Reads the part of TypeScript that resources/runtimes/README.md describes. The linter checks its types, so this
/// only throws std::logic_error for what it cannot read.
void readSources(Package& package, const std::vector<Source>& sources);

} // namespace sandtable::codegen::classes
