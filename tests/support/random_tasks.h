#pragma once

#include "support/random_text.h"

/// What Recipe::usesTasks adds to a random machine.
namespace sandtable::test {

/// The machine has its states and its other declarations already.
void declareForTasks(Machine& machine, RandomText& text, const Recipe& recipe);
/// Outcomes, `resume`, spots and a claim, which dropUncheckedClaims() may take away again.
void furnishForTasks(Machine& machine, StateId id, RandomText& text, const Recipe& recipe);
void addTaskTrigger(const Machine& machine, Transition& transition, RandomText& text);
/// Those of the states that can be entered without a look at their claim.
void dropUncheckedClaims(Machine& machine);

} // namespace sandtable::test
