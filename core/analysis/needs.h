#pragma once

#include "analysis/solver.h"

#include <cmath>

namespace sandtable::proof {

/// What plainly follows if a term holds: the values of its parts, by unit propagation from the top down, and the
/// constants that numbers lie between. It looks at nothing that is required.
class Needs {
public:
    /// It follows about so many of the term's parts.
    explicit Needs(const Term& truth, std::size_t mostParts = 200);

    /// Then the term cannot hold.
    bool clash() const { return m_clash; }
    /// Then the two cannot hold together. Only the top of the other is looked at.
    bool ruleOut(const Term& other) const { return m_clash || mustBe(other.id, false, deepest); }

private:
    static constexpr int deepest = 4;

    struct Need {
        int term;
        bool value;
    };

    /// Where a number has to lie.
    struct Span {
        std::pair<double, int> low{-HUGE_VAL, -1}; ///< A constant, and 1 for just above it or -1 for just below.
        std::pair<double, int> high{HUGE_VAL, 1};

        Span within(const Span& other) const { return {std::max(low, other.low), std::min(high, other.high)}; }
        bool isEmpty() const { return high < low; }
    };

    void add(int term, bool value);
    void addPartsOf(Need need);
    bool settle(Need choice);
    std::optional<std::pair<int, Span>> spanFor(const Message& made, bool value) const;
    bool mustBe(int term, bool value, int depth) const;

    const std::vector<Message>& m_terms;
    QHash<int, bool> m_values;
    QHash<int, Span> m_spans;
    std::vector<Need> m_needs; ///< In the order in which they were found.
    std::vector<Need> m_choices;
    bool m_clash = false;
};

} // namespace sandtable::proof
