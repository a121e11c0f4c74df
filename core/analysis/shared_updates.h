#pragma once

#include "compiler/problem.h"
#include "compiler/program.h"

namespace sandtable {

/// Warns of each shared variable that is set from its own value. `program` is `machine`'s, and free of errors.
void checkSharedUpdates(const Document& document, const Machine& machine, const engine::Program& program,
                        const Report& report);

} // namespace sandtable
