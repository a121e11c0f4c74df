#pragma once

#include "model/machine.h"

#include <optional>

/// Turning states that are joined by transitions into the steps of a sequence, and back.
namespace sandtable::edits {

/// The source of the transition, with the `until` or `lasts` by which it succeeds when the transition would fire.
/// Nothing if a step cannot say all that the transition does.
std::optional<State> endedAsBy(const Machine& machine, TransitionId id);
/// `noId` for the last step, and for what is none.
StateId nextStep(const Machine& machine, StateId step);

/// For neighbours that have just become children of a sequence. They are put in the order in which their transitions
/// lead through them, and lose what only rules have. A transition to the next step becomes the end of its source, one
/// from outside leads to the sequence, and any other that a step forbids is removed.
void makeSteps(Machine& machine, const QList<StateId>& states);
/// Gives each step of a sequence a transition that does what going on to the next did.
void chainSteps(Machine& machine, StateId sequence);

} // namespace sandtable::edits
