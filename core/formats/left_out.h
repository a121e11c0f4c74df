#pragma once

#include "model/document.h"

/// Notices of what an export to a table or a chart leaves out.
namespace sandtable {

/// What some of those formats hold, besides the names of the states and the transitions with their labels.
enum class Detail {
    Settings, ///< The machine's `rules`, `controls` and `interval`.
    MachineNote,
    Direction,
    Nesting, ///< With the child that each state starts in, and the default of a history.
    Kinds,
    StateActions,
    StateNotes,
    RuleKeys, ///< With `margin`.
    TaskKeys,
    TransitionNotes, ///< With their names.
    MissingTargets,  ///< A format that does not hold them writes a reaction.
};

/// All that the machine has and a format with only these details lacks. None of them holds declarations, `assume` and
/// `never`, inner machines, further targets and starts, or a diagram's comments, colours and layout.
QStringList leftOutOf(const Machine& machine, const QList<Detail>& held);

/// All that the document has besides the machine at this position, and that an import would not make again.
QStringList leftOutAround(const Document& whole, int machine);

} // namespace sandtable
