#pragma once

#include "compiler/problem.h"

/// The edits that the checks offer.
namespace sandtable {

/// Both have the same source.
Fix moveTransitionBefore(const Machine& machine, TransitionId transition, TransitionId other);
Fix moveRuleBefore(const Machine& machine, StateId rule, StateId other);
/// Makes a transition wait until its condition has held for a few thinks.
Fix addHoldingTime(const Machine& machine, TransitionId transition);
/// Assumes that these conditions are never all true at once.
Fix assumeNotAll(QStringList conditions);
/// Adds a transition from the state to itself.
Fix retryOnFailure(const Machine& machine, StateId state);
/// Gives the state a `lasts` of a few thinks.
Fix letLast(const Machine& machine, StateId state);
Fix turnTimeoutIntoLasts(StateId state);
Fix waitForTimeout(StateId state);
Fix moveDoToEnter(StateId state);

} // namespace sandtable
