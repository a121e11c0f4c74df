#pragma once

#include "analysis/memory.h"
#include "analysis/subject.h"

namespace sandtable::proof {

/// An agent's memory between two thinks, with unknown contents. Times are in milliseconds.
struct Moment {
    Subject* subject;
    Term now;
    Memory memory;         ///< The slots of the program's layout, and then one for each shared variable.
    bool isSettled = true; ///< See Outline.
    int elements = 4;      ///< How many of an array's are followed. The others count as unknown.

    Term active(int state) const;
    /// Those that are not plainly inactive, at every depth.
    std::vector<int> possibleStates() const;
    Term& variable(int index);

    /// Takes it as known that a state is active, so that the next think looks at no other.
    void assumeActive(int state);
    /// That no slot holds two states always holds, but the solver would be slow to find it out.
    void requireOneCase() const;
};

/// When a value is this state or move.
Term caseOf(Solver& solver, const Symbolic& value, int which);
/// In all that has been used of `b`. The rest of that could be anything.
Term same(const Moment& a, const Moment& b);
Symbolic known(Solver& solver, engine::Value value, expr::Type type);

Moment beforeStart(Subject& subject);

/// A moment of one run. It holds no terms, so it may outlast the solver's scope.
class KnownMoment {
public:
    /// Of the solver's example. The moment must have come from beforeStart() or toMoment().
    void advanceTo(const Moment& moment);
    /// It refers to this one until the next advanceTo().
    Moment toMoment(Subject& subject) const;

private:
    double m_now = 0;
    std::map<int, double> m_values; ///< By place, where it may differ from the start.
};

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
