#pragma once

#include "analysis/moment.h"
#include "analysis/readings.h"

namespace sandtable::proof {

/// Executes a machine's IR over an unknown moment, for one start or one think. Where the engine branches, this goes
/// every way that is not plainly impossible, and joins what they leave. It learns what happened from the marks.
class Execution {
public:
    /// A transition, or else a switch to a rule, and when it happens.
    struct Move {
        int transition = none;
        int rule = none;
        Term when;
    };

    /// Changes `moment`, whose clock the caller sets.
    Execution(Subject& subject, Moment& moment, Readings& readings);

    void start();
    /// Senses and decides.
    void decide();
    /// Decides, fires and acts.
    void think();
    /// When each rule of a priority state wins, as it is entered.
    std::vector<Move> pickOnEntry(int priority);

    Term value(int node);
    /// True for an absent condition.
    Term holds(int node) { return node == none ? m_solver.truth(true) : value(node); }
    /// Whether all of the machine's assumptions hold now.
    Term assumptions();

    /// Whether they held when it decided.
    const Term& assumed() const { return m_assumed; }
    /// After decide().
    Term isEnabled(int transition);
    /// Enabled, and the walk came to it.
    Term isTaken(int transition) const;
    const std::vector<Move>& chosen() const { return m_chosen; }
    /// Includes the transitions of choices.
    const std::vector<Move>& fired() const { return m_fired; }

private:
    /// One way through a branching.
    struct Way {
        Term when;
        std::map<int, Symbolic> before; ///< The places that it has narrowed or written, as they were until it wrote.
        std::map<int, Symbolic> written;
    };
    struct Branching {
        std::size_t firstChange;
        std::vector<Way> ways;
    };
    struct Change {
        int place;
        Symbolic before;
        bool isWrite; ///< Otherwise it only narrows what is known, for one way.
    };

    // Expressions, in execution_values.cpp.
    Symbolic evaluate(const ir::Expr& node);
    Term term(const ir::Expr& node) { return evaluate(node).term; }
    Term operation(const ir::Expr& node);
    Term equality(const ir::Expr& node);
    Symbolic primitive(const ir::Expr& node);
    Term service(const ir::Expr& node);
    Term sensor(const ir::Expr& node);
    Term mark(const ir::Expr& node);
    void noteRules(std::vector<Move>& moves, const ir::Expr& mark);

    void call(int function);
    void receiveEvents();
    void applySharedWrites();
    void run(const ir::Block& block);
    void run(const ir::Statement& statement);
    void runIf(const ir::Statement& statement);
    void runSwitch(const ir::Statement& statement);
    void runLoop(const ir::Statement& statement);

    int placeOf(const ir::Expr& place) const;
    Symbolic& at(int place);
    void change(int place, Symbolic value, bool isWrite = true);
    void undo(std::size_t firstChange);
    /// False if the condition plainly cannot have this value.
    bool narrow(const ir::Expr& condition, bool value);
    void goWay(Branching& branching, const Term& when, const std::function<void()>& work);
    void join(Branching& branching);
    Symbolic joinCases(const std::vector<Way>& ways, int place);

    Subject& m_subject;
    const ir::Module& m_module;
    Solver& m_solver;
    Numbers& m_numbers;
    Moment& m_moment;
    Readings& m_readings;
    Term m_path;
    Term m_assumed;
    bool m_onlyDecides = false;
    bool m_isWatching = false;
    /// After the moment's own places: what is written to shared variables, then the IR's variables.
    std::map<int, Symbolic> m_temporary;
    std::vector<Change> m_changes;
    std::map<int, Term> m_answers; ///< By question.
    std::map<int, Term> m_taken;   ///< By transition.
    std::vector<Move> m_chosen;
    std::vector<Move> m_fired;
    std::vector<Move> m_picked;
};

} // namespace sandtable::proof
