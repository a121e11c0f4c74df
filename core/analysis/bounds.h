#pragma once

#include "analysis/solver.h"

#include <deque>
#include <limits>

namespace sandtable::proof {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// What can be told of a number from how its term was made, without asking the solver.
struct Bounds {
    /// No more cases than this are listed, or gone through for one operation.
    static constexpr std::size_t mostValues = 64;

    double size = infinity; ///< It is no further from 0.
    bool isWhole = false;
    /// Whether an example can have it slightly off what the engine would work out.
    bool isApproximate = false;
    std::vector<double> values; ///< All that it can be, in order; empty if there are too many.
    Term unrounded;             ///< The exact result of which it is the nearest double; itself if nothing was rounded.
};

class BoundsTable {
public:
    explicit BoundsTable(Solver& solver) : m_solver(solver) {}

    /// A caller who knows more about a new term may say so here.
    Bounds& operator[](const Term& term);

private:
    Bounds derive(int id);
    Bounds ofSelection(int id, const Message& made);
    Bounds ofOperation(const Message& made) const;

    Solver& m_solver;
    std::deque<Bounds> m_bounds; ///< By the term's id.
};

} // namespace sandtable::proof
