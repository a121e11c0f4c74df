#pragma once

#include "analysis/local_search.h"
#include "analysis/solver_process.h"
#include "analysis/term_table.h"

#include <QHash>

#include <climits>
#include <optional>

/// What the checks that understand conditions are made of.
namespace sandtable::proof {

class BoundsTable;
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

/// Makes terms and answers questions about them. Z3 is asked only where a local search finds no example.
class Solver {
public:
    explicit Solver(const ProofOptions& options);
    ~Solver();
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;

    /// What is made, required or preferred while one exists is forgotten afterwards.
    class Scope {
    public:
        explicit Scope(Solver& solver);
        ~Scope();
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;

    private:
        Solver& m_solver;
        std::size_t m_terms;
        std::size_t m_preferences;
    };

    /// Gives the next machine its own time and memory. That is far quicker than starting another solver.
    void renewAllowance(const ProofOptions& options) { m_allowance = Allowance(options); }
    Allowance& allowance() { return m_allowance; }

    Term truth(bool value) const { return value ? m_true : m_false; }
    Term number(double value) { return make({.code = Code::Number, .number = value + 0.0}); }
    Term anyTruth() { return make({Code::AnyTruth}); }
    Term anyNumber() { return make({Code::AnyNumber}); }
    /// Whole, and not negative.
    Term anyCount();
    Term anyOf(std::vector<Term> options);
    Term allOf(std::vector<Term> needs);
    Term atMostOne(const std::vector<Term>& options);

    Term make(const Message& message);
    Term term(int id);
    /// How each term was made, by its id.
    const std::vector<Message>& terms() const { return m_terms.all(); }
    BoundsTable& bounds() { return *m_bounds; }

    void require(const Term& fact);
    /// Whether the goal can hold along with all that is required. Throws GaveUp.
    bool isPossible(const Term& goal);
    /// The same, but slower, as it keeps an example to ask values of.
    bool findExample(const Term& goal);
    /// The same without Z3. It is quick, but may miss an example.
    bool guessExample(const Term& goal);
    /// Which of the options can hold along with the goal, by position. Z3 gets one question for each that can, at
    /// most, and one for all the others. After so many examples, all that are not ruled out count as possible.
    std::vector<bool> whichArePossible(const Term& goal, const std::vector<Term>& options, int mostExamples = INT_MAX);
    /// Something that makes an example plainer, or surer to play out the same in the engine.
    void prefer(const Term& fact) { addPreference({fact, false}); }
    /// The same, but only of use where Z3 chooses how results are rounded. A guess rounds as the engine does.
    void preferForRounding(const Term& fact) { addPreference({fact, true}); }
    /// After findExample(goal): looks for another example of it, in which most of what is preferred holds.
    void improveExample(const Term& goal);

    /// In the example that was last found. A truth value is 0 or 1.
    double valueOf(const Term& term);
    /// Fetches many values at once, which is quicker.
    void prefetch(const std::vector<Term>& terms);
    bool holds(const Term& term) { return valueOf(term) != 0; }

private:
    struct Preference {
        Term fact;
        bool isForRounding;
    };

    void addPreference(const Preference& preference);
    void forget(std::size_t kept);
    bool guess(const Term& goal, bool keepsExample);
    bool ask(Code question, const Term& goal);
    void addPreferred(std::span<const Term> facts, Term& goal, int& tries);

    Allowance m_allowance;
    TermTable m_terms;
    unsigned m_makings = 0;
    std::unique_ptr<BoundsTable> m_bounds;
    SolverProcess m_process{terms(), m_allowance};
    LocalSearch m_search{terms()};
    bool m_isExampleGuessed = false;
    QHash<int, double> m_example; ///< What has been fetched of Z3's.
    std::vector<Preference> m_preferences;
    Term m_true;
    Term m_false;
};

} // namespace sandtable::proof
