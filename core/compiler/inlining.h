#pragma once

#include "compiler/problem.h"
#include "model/document_index.h"

namespace sandtable::engine {

/// The machine with every state's `machine` written out inside that state. Its own states, transitions and
/// declarations keep their ids and positions. Inner states, parameters, variables, functions and curves are named
/// "Phase 2/Chase"; inputs, actions, events, enums and shared variables are one with the outer machine's of the same
/// name.
Machine inlined(const Document& document, const Machine& machine, std::vector<Problem>& problems);
Machine inlined(const DocumentIndex& index, const Machine& machine, std::vector<Problem>& problems);

/// The state of `own` that is, or holds, this state of its inlined form.
StateId ownStateAround(const Machine& own, const Machine& whole, StateId state);

/// Moves errors in what was inlined to the state that brought it in, and drops warnings about it, which are the
/// inner machine's own.
void blameOwnParts(const Machine& own, const Machine& whole, std::vector<Problem>& problems);

} // namespace sandtable::engine
