#pragma once

#include "edits/consequences.h"

namespace sandtable::edits {

/// The states, the transitions among them, and the machine's declarations, as a machine of their own.
Machine extract(const Machine& machine, const QList<StateId>& states);
/// The transitions that cutting the states would delete, and that pasting would not bring back.
Consequences ofCutting(const Machine& machine, const QList<StateId>& states);

/// Adds the states of `piece` under `parent` with unused names, along with the declarations that they need.
/// Gives the new outermost states.
QList<StateId> paste(Machine& machine, const Machine& piece, StateId parent);
/// The names that would mean something else, in the pasted states or in the machine's own.
Consequences ofPasting(const Machine& machine, const Machine& piece);

/// Adds the pieces with unused names, which those among them that name each other follow. Gives their ids.
QList<int> paste(Document& document, int scenario, const QList<Piece>& pieces);

} // namespace sandtable::edits
