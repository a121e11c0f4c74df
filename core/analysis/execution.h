#pragma once

#include "analysis/moment.h"
#include "analysis/picks.h"
#include "analysis/readings.h"

namespace sandtable::proof {

/// Something that a machine may do, or that may be true of it.
struct Deed {
    QString name;
    Term when;
    std::vector<std::pair<Term, expr::Type>> values;
};

/// Executes a machine's IR over an unknown moment, for one start or one think. Where the engine branches, this goes
/// every way that is not plainly impossible, and joins what they leave. It learns what happened from the marks.
class Execution {
public:
    /// A transition, a switch to a rule, or else the end of a state, and when it happens.
    struct Move {
        int transition = none;
        int rule = none;
        Term when;
        int ended =
            none; ///< A step that its sequence goes on from, or in fired() also a state that comes by an outcome.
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
    /// Of actions and orders, in their order. Only for a subject that has a twin to compare them with.
    const std::vector<Deed>& calls() const { return m_calls; }

private:
    /// One way through a branching.
    struct Way {
        Term when;
        std::map<int, Symbolic> before; ///< The places that it has narrowed, as they were until it wrote.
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

    struct Return {
        Term when;
        Term value;
    };

    // Expressions, in execution_values.cpp.
    Symbolic evaluate(const ir::Expr& node);
    /// Of a state or move, without a copy where it is kept somewhere.
    const std::map<int, Term>& casesOf(const ir::Expr& node, Symbolic& room);
    Term term(const ir::Expr& node) { return evaluate(node).term; }
    Term operation(const ir::Expr& node);
    Term equality(const ir::Expr& node);
    Term less(const ir::Expr& node, const Term& a, const Term& b);
    Symbolic primitive(const ir::Expr& node);
    Term floor(const ir::Expr& operand);
    Term pointAt(const Term& x, const Term& y);
    Term service(const ir::Expr& node);
    void noteCall(const ir::Expr& node);
    Term sensor(const ir::Expr& node);
    Term mark(const ir::Expr& node);
    void noteRules(std::vector<Move>& moves, const ir::Expr& mark);

    // In execution_calls.cpp.
    Term result(const ir::Expr& call);
    /// All that one of the designer's functions depends on within a think, or nothing if that cannot be told.
    std::optional<std::vector<int>> keyOf(int function, const std::vector<Term>& arguments);
    Term resultFor(const ir::Function& function, const std::vector<Term>& arguments);
    Term curve(const ir::Function& function, const Term& x);

    // In execution_loops.cpp.
    void runWhile(const ir::Statement& statement);
    void runRound(const ir::Statement& loop, int round);
    void narrowCount(const ir::Expr& condition, bool holds);
    void runForEach(const ir::Statement& statement);
    /// Makes unknown all that a block may write.
    void forget(const ir::Block& block);
    void guess(const Term& when);
    Term element(const ir::Expr& array, const Term& position);
    void setElement(const ir::Expr& array, const Term& position, const Term& value);

    void call(int function);
    void receiveEvents();
    void applySharedWrites();
    void run(const ir::Block& block);
    void run(const ir::Statement& statement);
    void runIf(const ir::Statement& statement);
    void runSwitch(const ir::Statement& statement);

    int firstPlaceOf(const ir::Module& module) const;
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
    const ir::Module* m_module; ///< The subject's, except inside value().
    Solver& m_solver;
    Numbers& m_numbers;
    Moment& m_moment;
    Readings& m_readings;
    Picks m_picks;
    Term m_path;     ///< Inside a function with a result, from where that begins.
    Term m_callPath; ///< Up to there.
    Term m_assumed;
    bool m_onlyDecides = false;
    bool m_rounds = false; ///< Whether the lowering's own arithmetic is of fractions here, as the designer's always is.
    /// After the moment's own places: what is written to shared variables, the IR's variables, and a watch's.
    std::map<int, Symbolic> m_temporary;
    std::vector<Change> m_changes;
    std::map<int, Term> m_answers;              ///< By question.
    std::map<int, Term> m_taken;                ///< By transition.
    std::map<std::vector<int>, Term> m_results; ///< By keyOf().
    std::vector<Return> m_returns;
    std::vector<Move> m_chosen;
    std::vector<Move> m_fired;
    std::vector<Move> m_picked;
    std::vector<Deed> m_calls;
};

} // namespace sandtable::proof
