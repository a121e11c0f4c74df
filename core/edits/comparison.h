#pragma once

#include "edits/consequences.h"

namespace sandtable::edits {

/// Whether `state` is in `machine` alone, but holds a state that `other` has too: a group that is made or undone.
bool isOnlyAround(const Machine& machine, const Machine& other, StateId state);
/// Whether it makes the state active, as opposed to asking about it.
bool leadsToState(const Reference& use);
/// Whether it does nothing and holds nothing, as when it has just been added.
bool isBlank(const State& state);

/// Says how a machine runs differently with another tree of states, in which they have the same ids. It errs on the
/// side of saying too much: if it finds nothing, the two run alike.
class Comparison {
public:
    /// `references` are those of the document in which `before` stands at the position `machine`.
    Comparison(const Machine& before, const Machine& after, const References& references, int machine);

    Consequences run();
    /// The part of that which is about transitions and settings that new steps cannot keep.
    Consequences lostToSteps();

private:
    void say(const QString& text, bool isAskedFor = false) { m_found << Consequence{text, isAskedFor}; }
    QString name(StateId state) const;
    QString arrow(TransitionId transition) const;
    QString names(const QList<StateId>& states) const;
    bool isInBoth(StateId state) const { return m_before.states.contains(state) && m_after.states.contains(state); }
    StateId parentInBoth(const Machine& machine, StateId state) const;
    bool hasMoved(StateId state) const { return parentInBoth(m_before, state) != parentInBoth(m_after, state); }

    // What holds for any edit, in comparison.cpp.
    void compareStarts();
    void compareRoles();
    void compareOrder(StateId stack);
    void compareHistory(StateId history);
    void compareFinal(StateId final);
    void compareDone(StateId state);
    void compareNumbers(StateId state);
    void compareResuming(StateId state);
    bool isOutcomeNoticed(const Machine& machine, StateId state) const;

    // What one kind of edit does, in comparison_edits.cpp.
    void ungrouped(StateId group);
    void handedDown(StateId group, TransitionId id);
    void moved(StateId state);
    void crossed(StateId state, StateId border, bool isInward);
    void changedKind(StateId state);
    void lostArrows();
    bool leadsIntoNewStep(TransitionId id) const;
    bool isLedInto(StateId state) const;

    const Machine& m_before;
    const Machine& m_after;
    QList<StateId> m_states; ///< Those in both, in the order that they had.
    QMultiHash<StateId, TransitionId> m_arrowsTo;
    /// Entered directly in other ways: from an outer machine, by a history with nothing to restore, or as `scxml`
    /// allows.
    QSet<StateId> m_namedTargets;
    QSet<StateId> m_watched; ///< By an expression or a test.
    QSet<StateId> m_awaited; ///< To be done.
    QSet<StateId> m_forced;  ///< A test fires a transition of theirs, which it knows by number.
    QSet<TransitionId> m_usingTimeInState;
    QSet<TransitionId> m_usingOutcome;
    Consequences m_found;
};

} // namespace sandtable::edits
