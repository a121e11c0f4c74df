#pragma once

#include "analysis/formula.h"

#include <set>

namespace sandtable::proof {

/// The counterpart of engine::Runner: one start or one think over an unknown moment. Where the engine branches, this
/// takes both ways, each under the condition that leads there.
class Thinker {
public:
    /// A transition, or else a switch to a rule, and when it happens.
    struct Move {
        int transition = none;
        int rule = none;
        Term when;
    };
    /// What deciding made of a transition.
    struct Verdict {
        Term enabled;
        Term taken;  ///< Enabled, and the walk came to it.
        Term chosen; ///< Taken, and does not hold.
    };

    /// Changes `moment`, whose clock the caller sets.
    Thinker(Subject& subject, Moment& moment, Readings& readings);

    void start();
    /// Senses and decides.
    void decide();
    /// Decides, fires and acts.
    void think();
    /// When each rule of a priority state wins, as it is entered.
    std::vector<Move> pickOnEntry(int priority);

    /// Whether the machine's assumptions held when it decided.
    const Term& assumed() const { return m_assumed; }
    const std::map<int, Verdict>& verdicts() const { return m_verdicts; }
    const std::vector<Move>& chosen() const { return m_chosen; }
    /// Includes the transitions of choices.
    const std::vector<Move>& fired() const { return m_fired; }

private:
    struct EntrySteps;
    /// The current rule, or one that would have to be entered. A rule with `each` can be both, for different members.
    struct Contestant {
        int rule;
        Term isCurrent;
        Term competes;
        Term score;
        Term wins;
    };

    Term hasElapsed(const Term& since, int duration);
    Term isDone(int state);
    Term isFinished();
    void sense();
    void decide(int state, Term walking);
    Term isEnabled(int transition);
    void decideRules(int priority, const Term& walking);
    Contestant contestant(int rule, const Term& isCurrent, const Term& busy);
    Contestant otherMember(int rule, const Term& busy);
    std::vector<Contestant> contestants(int priority, const std::map<int, Term>& current);
    std::vector<Contestant> pick(int priority, const std::map<int, Term>& current);

    void fire(Move move);
    void take(int transition, const Term& when);
    void settleChoices();
    /// `known` is a state that is active if `when` holds.
    void leaveInside(int state, const Term& when, int known);
    void leave(int state, const Term& when, int known);
    void remember(int state, const Term& when);
    void enter(int state, const Term& when);
    void begin(int state, const Term& when);
    void fill(int state, const Term& when);
    void restore(int history, const Term& when);
    void resume(int state, int history, const Term& when);
    void reportDone(int final, const Term& when);
    void run(engine::Range statements, const Term& when);
    void land();

    const Program& m_program;
    Solver& m_solver;
    Numbers& m_numbers;
    Moment& m_moment;
    Readings& m_readings;
    Formula m_formula;
    Term m_yes;
    Term m_no;
    Term m_assumed;
    std::vector<Term> m_visible;
    std::vector<Term> m_entered;
    std::vector<Term> m_arriving; ///< Event values that can be read from the next think on.
    std::vector<Term> m_landing;  ///< Likewise for shared variables.
    std::set<int> m_choices;      ///< Those that may be active.
    std::map<int, Verdict> m_verdicts;
    std::vector<Move> m_chosen;
    std::vector<Move> m_fired;
};

} // namespace sandtable::proof
