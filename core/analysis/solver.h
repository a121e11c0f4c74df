#pragma once

#include <QDeadlineTimer>
#include <QHash>

#include <z3.h>

#include <atomic>
#include <optional>
#include <thread>
#include <vector>

/// What the checks that understand conditions are made of. Nothing outside core/analysis sees Z3.
namespace sandtable::proof {

class Solver;

/// A truth value or a real number, known or not. Operations on known ones are worked out at once, in the engine's
/// own arithmetic, so the parts of a machine that cannot be active never reach Z3.
struct Term {
    Solver* solver = nullptr;
    Z3_ast ast = nullptr;
    bool isTruth = false;
    std::optional<double> known;

    bool isTrue() const { return isTruth && known == 1; }
    bool isFalse() const { return isTruth && known == 0; }
};

Term operator!(const Term& a);
Term operator&&(const Term& a, const Term& b);
Term operator||(const Term& a, const Term& b);
Term operator+(const Term& a, const Term& b);
Term operator-(const Term& a, const Term& b);
Term operator*(const Term& a, const Term& b);
/// 0 for a divisor of 0, as in a machine.
Term operator/(const Term& a, const Term& b);
Term operator<=(const Term& a, const Term& b);
Term operator<(const Term& a, const Term& b);
Term same(const Term& a, const Term& b);
Term implies(const Term& a, const Term& b);
Term select(const Term& condition, const Term& a, const Term& b);
Term floorOf(const Term& a);

/// Thrown when one question is too hard, and for every question once the time is up.
struct GaveUp : std::exception {};

class Solver {
public:
    Solver(QDeadlineTimer deadline, const std::atomic<bool>* cancelled);
    ~Solver();
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;

    /// What is required while one exists is forgotten afterwards.
    class Scope {
    public:
        explicit Scope(Solver& solver);
        ~Scope();
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;

    private:
        Solver& m_solver;
    };

    Term truth(bool value) const { return value ? m_true : m_false; }
    Term number(double value);
    Term anyTruth();
    Term anyNumber();
    /// Whole, and not negative.
    Term anyCount();
    Term anyOf(std::vector<Term> options);
    Term atMostOne(const std::vector<Term>& options);

    void require(const Term& fact);
    /// Whether the goal can hold along with all that is required. Throws GaveUp.
    bool isPossible(const Term& goal);
    /// In the example that isPossible() last found. A truth value is 0 or 1.
    double valueOf(const Term& term);
    bool holds(const Term& term) { return valueOf(term) != 0; }
    Term fixed(const Term& term) { return term.isTruth ? truth(holds(term)) : number(valueOf(term)); }

    bool isOutOfTime() const { return m_deadline.hasExpired() || (m_cancelled && *m_cancelled); }

    Z3_context context() const { return m_context; }
    /// Keeps what Z3 has just made for as long as the solver lasts.
    Term keep(Z3_ast ast, bool isTruth);

private:
    QDeadlineTimer m_deadline;
    const std::atomic<bool>* m_cancelled;
    Z3_context m_context;
    Z3_solver m_solver;
    Z3_model m_model = nullptr;
    Z3_sort m_real;
    std::vector<Z3_ast> m_kept;
    QHash<double, Term> m_numbers;
    Term m_true;
    Term m_false;
    std::atomic<bool> m_finished = false;
    std::thread m_watchdog;
};

} // namespace sandtable::proof
