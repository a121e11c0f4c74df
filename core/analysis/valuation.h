#pragma once

#include "analysis/protocol.h"

#include <vector>

namespace sandtable::proof {

/// Where a term's exact value lies. Truth values are 0 and 1, and a number of which nothing can be said is NaN.
struct Interval {
    double low = 0;
    double high = 0;

    bool operator==(const Interval&) const = default;
};

/// The value of every term, for one choice of the unknowns, which start as 0. A Result is what the engine would make
/// of its operands, and every position lies at (0, 0). Z3 is free to choose those too, so what holds here is possible
/// there.
class Valuation {
public:
    explicit Valuation(const std::vector<Message>& terms) : m_terms(terms) {}

    /// Works out the terms that have been made since the last call.
    void catchUp();
    /// Before all terms but the first so many go.
    void forget(std::size_t kept);

    /// Works out again only the terms whose operands change.
    void set(int unknown, double value);
    /// Of a truth value, 1 only if it is sure to hold. A number may be slightly off.
    double operator[](int term) const;
    bool isSurely(int term, double value) const { return m_values[term] == Interval{value, value}; }

private:
    /// An operand of a term, as three times the term's id and the operand's position.
    using Use = int;
    static constexpr Use noUse = -1;

    Interval evaluate(const Message& made) const;
    void markUsersOf(int term);

    const std::vector<Message>& m_terms;
    std::vector<Interval> m_values;
    std::vector<Use> m_latestUse;        ///< By term.
    std::vector<Use> m_useBefore;        ///< By use: the one before it of the same term.
    std::vector<std::uint64_t> m_marked; ///< A bit for each term that has to be worked out again.
    std::size_t m_lastMarked = 0;        ///< No later word of those has any.
};

} // namespace sandtable::proof
