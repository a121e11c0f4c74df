#pragma once

#include "analysis/valuation.h"
#include "base/random.h"

#include <map>
#include <optional>
#include <span>

namespace sandtable::proof {

class Allowance;

/// Looks for an example by changing one unknown at a time, starting from the last example. It follows a term that
/// does not hold down to an unknown, working out on the way what value each operand would need. Most questions about
/// a machine have an example a few such moves away. It never shows that there is none.
class LocalSearch {
public:
    explicit LocalSearch(const std::vector<Message>& terms) : m_terms(terms), m_values(terms) {}

    /// Whether it has found values for which the goal and all that is required hold.
    bool satisfy(std::span<const int> required, int goal, const Allowance& allowance);
    void keepAsExample() { m_inExample.clear(); }
    /// Moves at random leave odd values. This puts 0, 1 or a whole number in their place, where all still holds then.
    void simplifyExample(std::span<const int> required, int goal, const Allowance& allowance);
    double valueInExample(int term);
    /// Before all terms but the first so many go.
    void forget(std::size_t kept);

private:
    /// A term, and the value that it should have.
    struct Wish {
        int term;
        double value;
    };
    /// The earlier values of unknowns that have changed.
    using Changes = std::map<int, double>;

    bool satisfyFromHere(std::span<const int> required, int goal, const Allowance& allowance);
    bool mend(std::span<const int> required, std::optional<int> goal, const Allowance& allowance);
    void move(Wish wish);
    std::optional<Wish> ofOperand(Wish wish);
    std::optional<Wish> ofComparison(const Message& made, bool holds);
    std::optional<Wish> ofArithmetic(Code code, const Message& made, double value);
    bool picksFirst(const Message& made);
    double beyond(double value, bool isAbove);
    void set(int unknown, double value);
    void restore(Changes& changes);
    bool isConstant(int term) const { return m_terms[term].code == Code::Number; }
    bool oneIn(unsigned count) { return m_random.bits() % count == 0; }

    const std::vector<Message>& m_terms;
    Valuation m_values;
    Changes m_inExample;
    Changes m_beforeGoal;
    Changes m_beforeAllGoals;
    Random m_random;
    int m_setbacks = 0;
};

} // namespace sandtable::proof
