#pragma once

#include "model/site.h"

/// Edits to a machine's states and transitions that leave no dangling id. consequences.h says what they change, and
/// size_limits.h whether they fit.
namespace sandtable::edits {

QString unusedStateName(const Machine& machine, const QString& wanted);

/// Those of `states` that are not inside another of them, in document order.
QList<StateId> outermost(const Machine& machine, const QList<StateId>& states);

/// Whether the move keeps the tree a tree.
bool canMove(const Machine& machine, StateId state, StateId parent);
/// To a position among the new parent's children; past the end means last. In a sequence it becomes a step, as
/// steps.h says, and a sequence that loses its last step becomes an ordinary state.
void moveState(Machine& machine, StateId state, StateId parent, int position = std::numeric_limits<int>::max());
/// To a position in the new source's list; past the end means last.
void moveTransition(Machine& machine, TransitionId id, StateId source, int position = std::numeric_limits<int>::max());
void setTarget(Machine& machine, TransitionId id, StateId target);
/// Does nothing for a region, rule or step.
void setInitial(Machine& machine, StateId state);
/// The children of a new sequence become its steps, and those of a former one are joined by transitions.
void setKind(Machine& machine, StateId state, StateKind kind);

/// A state goes with everything inside it, and with the transitions that lead there.
void remove(Machine& machine, const QList<Item>& items);

/// Wraps the first state, and those of the others that are its siblings, in a new one. Gives `noId` for none.
StateId group(Machine& machine, const QList<StateId>& states, const QString& name);
/// Replaces a state by its children. Its transitions go to each of them, and those to it lead to its initial one.
void ungroup(Machine& machine, StateId state);

} // namespace sandtable::edits
