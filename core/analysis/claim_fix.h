#pragma once

#include "compiler/problem.h"
#include "model/document.h"

namespace sandtable {

/// For a shared variable that counts the agents in some states: gives those a claim of its name, with the limit that
/// the guards had, and removes the counting and the guards. Nothing if the variable has any other use.
std::optional<Fix> replaceCounterByClaim(const Document& document, const Machine& machine, const QString& counter);

} // namespace sandtable
