#pragma once

#include "compiler/rules/lower.h"

namespace sandtable::ir {

/// The same as lower(), but tells `grown` roughly how many bytes each function takes. That may throw, to end it.
Module lowerMeasured(const Program& program, Options options, Extras extras,
                     const std::function<void(std::size_t bytes)>& grown);

} // namespace sandtable::ir
