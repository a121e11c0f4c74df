#pragma once

#include "base/error.h"

#include <functional>
#include <optional>

namespace sandtable {

/// Runs `work`, and gives whatever it throws as an Error for the user. Running out of memory is one.
std::optional<Error> attempt(const std::function<void()>& work);

/// What attempt() gives when memory has run out.
Error outOfMemory();

/// For main(). Keeps some memory in reserve, so that a failed allocation can be cleaned up after and reported. Where
/// an exception cannot be caught at all, as in a destructor, the program ends with a message and this status.
void prepareForFailures(int exitStatus);

} // namespace sandtable
