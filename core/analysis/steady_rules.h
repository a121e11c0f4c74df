#pragma once

#include "compiler/program.h"

#include <QSet>

namespace sandtable::proof {

/// The rules that no circle switches to, whatever their conditions, with the parameters' default values.
///
/// While the inputs hold still, so do conditions and scores that read nothing else. The rule that is active then goes
/// on competing, and loses only to a better one, so no switch is ever undone. The solver would have to find that out
/// for each order that the scores can have.
QSet<int> steadyRules(const engine::Program& program);

} // namespace sandtable::proof
