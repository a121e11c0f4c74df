#pragma once

#include "analysis/solver.h"

#include <deque>
#include <limits>

namespace sandtable::proof {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// Of a number that is the double nearest to another.
struct Rounding {
    Term exact;
    Term hasOrdinaryOperands; ///< Otherwise `exact` has the right sign, and no more than that is certain.
};

/// What can be told of a number from how its term was made, without asking the solver.
struct Bounds {
    /// No more cases than this are listed, or gone through for one operation.
    static constexpr std::size_t mostValues = 64;

    double size = infinity; ///< It is no further from 0.
    bool isWhole = false;
    /// Whether an example can have it slightly off what the engine would work out.
    bool isApproximate = false;
    std::vector<double> values; ///< All that it can be, in order; empty if there are too many.
    std::optional<Rounding> rounding;
    std::optional<Term> square; ///< What it is the square root of.
};

/// In order and each once, or none if they are too many.
std::vector<double> listed(std::vector<double> values);

class BoundsTable {
public:
    explicit BoundsTable(Solver& solver) : m_solver(solver) {}

    /// Of a number. A caller who knows more about a new one may say so here.
    Bounds& operator[](const Term& term);
    /// Of all terms but the first so many.
    void forget(std::size_t kept);
    std::size_t bytes() const;

private:
    const Bounds& of(int id) const { return m_bounds[m_positions[id]]; }
    Bounds derive(const Message& made) const;
    Bounds ofSelection(const Message& made) const;
    Bounds ofOperation(const Message& made) const;

    Solver& m_solver;
    std::deque<Bounds> m_bounds;  ///< Of the numbers, which are the fewer terms.
    std::vector<int> m_positions; ///< By a term's id: how many numbers come before it.
    std::size_t m_values = 0;     ///< How many have been derived for those.
};

} // namespace sandtable::proof
