#pragma once

#include "analysis/subject.h"

#include <map>

namespace sandtable::proof {

/// An agent's memory between two thinks, with unknown contents. Times are in milliseconds.
struct Moment {
    /// What a timer holds before it is first set.
    static constexpr double longAgo = -1e15;

    Term now;
    std::vector<Term> active;
    std::vector<Term> parameters;
    std::vector<Term> variables;
    std::vector<Term> pending;     ///< By event.
    std::vector<Term> eventValues; ///< The last received.
    std::map<int, Term> enteredAt; ///< By state, for those that need it.
    std::map<int, Term> heldSince; ///< By transition, as are the next two.
    std::map<int, Term> dueAt;
    std::map<int, Term> firedAt;
    /// By history and state. Its parent's says whether there is anything to restore.
    std::map<std::pair<int, int>, Term> remembered;

    /// In an order that all moments of a machine share.
    std::vector<Term*> cells();
};

Moment beforeStart(Subject& subject);

/// What a moment is known to be like.
struct Outline {
    int state = 0;                  ///< It is active.
    bool isSettled = true;          ///< False while a transition is under way, when a state may have no active child.
    bool defaultParameters = false; ///< Otherwise an agent may have overridden them with anything.
    bool hasStaleTimers = false;    ///< Whether even the timers that nothing will read are unknown, as in a real run.
};

/// Stands for every moment that fits the outline, whether or not a run can lead there.
Moment anyMoment(Subject& subject, Outline outline);

} // namespace sandtable::proof
