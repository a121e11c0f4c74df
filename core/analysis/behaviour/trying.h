#pragma once

#include "analysis/behaviour/verdict.h"
#include "analysis/behaviour/versions.h"

namespace sandtable::behaviour {

/// Runs both versions on random tables, which gets far where the solver is slow, and makes one on which they part as
/// short and calm as it can. The tables are always the same. Nothing is tried where random answers might be ones that
/// no game gives: to built-in sensors, or against assumptions about the machine's own memory.
std::optional<Verdict> partingByTrying(const Versions& versions, const std::function<bool()>& mustStop);

} // namespace sandtable::behaviour
