#pragma once

#include "model/machine.h"

/// How the diagrams that we write spell what Mermaid has no syntax for.
namespace sandtable::mermaid {

/// Lines such as "enter / Growl()" and "score / 3".
QStringList detailsOf(const Machine& machine, StateId id);
/// False if the line is not in this notation. A history's default is left in `unknownInitial`.
bool readDetail(const QString& line, State& state);

/// The label of the arrow from a step to the next, which is no transition.
inline constexpr QStringView nextStepLabel = u"(next step)";

/// The description of the state that stands for "Any state".
inline constexpr QStringView anyStateDetail = u"kind / any";

} // namespace sandtable::mermaid
