#pragma once

#include "analysis/subject.h"

#include <map>

namespace sandtable::proof {

/// A value of the IR that may be unknown. A state or move is kept as the condition for each that it may be, of which
/// exactly one holds. That is quicker for the solver than a number, and what cannot be active never reaches it.
struct Symbolic {
    Term term;
    std::map<int, Term> cases;
};

/// An agent's memory between two thinks, with unknown contents. Times are in milliseconds.
struct Moment {
    Subject* subject;
    Term now;
    std::vector<Symbolic> memory; ///< The slots of the program's layout, and then one for each shared variable.
    bool isSettled = true;        ///< See Outline.
    int elements = 4;             ///< How many of an array's are followed. The others count as unknown.

    Term active(int state) const;
    Term& variable(int index);

    /// Takes it as known that a state is active, so that the next think looks at no other.
    void assumeActive(int state);
    /// That no slot holds two states always holds, but the solver would be slow to find it out.
    void requireOneCase() const;
    /// From here on, it is as in the solver's example.
    void fix();
};

/// When a value is this state or move.
Term caseOf(Solver& solver, const Symbolic& value, int which);
Term same(const Moment& a, const Moment& b);
Symbolic known(Solver& solver, engine::Value value, expr::Type type);

Moment beforeStart(Subject& subject);

/// What a moment is known to be like.
struct Outline {
    int state = 0;                  ///< It is active.
    bool isSettled = true;          ///< False while a transition is under way, when a state may have no active child.
    bool defaultParameters = false; ///< Otherwise an agent may have overridden them with anything.
    bool hasStaleTimers = false;    ///< Whether even the timers that nothing will read are unknown, as in a real run.
    bool hasOutcomes = true;        ///< Whether a state may have one from an earlier think.
    bool isEmpty = false;           ///< Whether nothing inside the state is active.
};

/// Stands for every moment that fits the outline, whether or not a run can lead there.
Moment anyMoment(Subject& subject, Outline outline);

} // namespace sandtable::proof
