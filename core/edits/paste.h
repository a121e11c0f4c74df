#pragma once

#include "edits/consequences.h"

namespace sandtable::edits {

/// The states, the transitions among them, and the machine's declarations, as a machine of their own.
Machine extract(const Machine& machine, const QList<StateId>& states);
/// The transitions that cutting the states would delete, and that pasting would not bring back.
Consequences ofCutting(const Machine& machine, const QList<StateId>& states);

/// Adds the states of the first machine in `copied` under `parent` with unused names, along with the declarations that
/// they need, and the functions and curves of that document. Gives the new outermost states.
QList<StateId> paste(Document& document, int machine, const Document& copied, StateId parent);
/// The names that would mean something else, in the pasted states or in the document.
Consequences ofPasting(const Document& document, int machine, const Document& copied);
/// What the states would lose by becoming steps.
Consequences ofPastingSteps(const Machine& piece);

/// Adds the pieces with unused names, which those among them that name each other follow. Gives their ids.
QList<int> paste(Document& document, int scenario, const QList<Piece>& pieces);

} // namespace sandtable::edits
