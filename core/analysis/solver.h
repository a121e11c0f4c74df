#pragma once

#include "analysis/solver_process.h"

#include <QHash>

#include <optional>

/// What the checks that understand conditions are made of.
namespace sandtable::proof {

class Solver;

/// A truth value or a real number, known or not. Operations on known ones are worked out at once, so the parts of a
/// machine that cannot be active never reach Z3. The operators are exact; a machine's own arithmetic is in Numbers.
struct Term {
    Solver* solver = nullptr;
    int id = -1; ///< Terms that are made alike have the same.
    bool isTruth = false;
    std::optional<double> known;

    bool isTrue() const { return isTruth && known == 1; }
    bool isFalse() const { return isTruth && known == 0; }
};

Term operator!(const Term& a);
Term operator&&(const Term& a, const Term& b);
Term operator||(const Term& a, const Term& b);
Term operator-(const Term& a);
Term operator+(const Term& a, const Term& b);
Term operator-(const Term& a, const Term& b);
Term operator*(const Term& a, const Term& b);
/// Any number for a divisor of 0.
Term operator/(const Term& a, const Term& b);
Term operator<=(const Term& a, const Term& b);
Term operator<(const Term& a, const Term& b);
Term same(const Term& a, const Term& b);
Term implies(const Term& a, const Term& b);
Term select(const Term& condition, const Term& a, const Term& b);
Term floorOf(const Term& a);
Term absOf(const Term& a);
/// Whether it lies from -`size` to `size`.
Term isWithin(const Term& a, double size);

/// Up to here, a double holds every whole number.
inline constexpr double largestWhole = 0x1p53 - 1;

class Solver {
public:
    Solver(int timeLimitMs, const std::atomic<bool>* cancelled);
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;

    /// What is required or preferred while one exists is forgotten afterwards.
    class Scope {
    public:
        explicit Scope(Solver& solver);
        ~Scope();
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;

    private:
        Solver& m_solver;
        std::size_t m_preferences;
    };

    Term truth(bool value) const { return value ? m_true : m_false; }
    Term number(double value) { return make({.code = Code::Number, .number = value + 0.0}); }
    Term anyTruth() { return term(m_process.add({Code::AnyTruth})); }
    Term anyNumber() { return term(m_process.add({Code::AnyNumber})); }
    /// Whole, and not negative.
    Term anyCount();
    Term anyOf(std::vector<Term> options);
    Term atMostOne(const std::vector<Term>& options);

    Term make(const Message& message);
    Term term(int id);
    /// How each term was made, by its id.
    const std::vector<Message>& terms() const { return m_process.terms(); }

    void require(const Term& fact);
    /// Whether the goal can hold along with all that is required. Throws GaveUp.
    bool isPossible(const Term& goal);
    /// The same, but slower, as it keeps an example to ask values of.
    bool findExample(const Term& goal);
    /// Something that makes an example plainer, or surer to play out the same in the engine.
    void prefer(const Term& fact);
    /// After findExample(goal): looks for another example of it, in which most of what is preferred holds.
    void improveExample(const Term& goal);

    /// In the example that was last found. A truth value is 0 or 1.
    double valueOf(const Term& term);
    /// Fetches many values at once, which is quicker.
    void prefetch(const std::vector<Term>& terms);
    bool holds(const Term& term) { return valueOf(term) != 0; }
    Term fixed(const Term& term) { return term.isTruth ? truth(holds(term)) : number(valueOf(term)); }

    bool isOutOfTime() const { return m_process.isOutOfTime(); }

private:
    bool ask(Code question, const Term& goal);
    void addPreferred(std::span<const Term> facts, Term& goal, int& tries);

    SolverProcess m_process;
    QHash<Message, int> m_made;
    QHash<int, double> m_example;
    std::vector<Term> m_preferences;
    Term m_true;
    Term m_false;
};

} // namespace sandtable::proof
