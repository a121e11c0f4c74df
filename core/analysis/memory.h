#pragma once

#include "analysis/solver.h"

#include <functional>
#include <map>
#include <memory>

namespace sandtable::proof {

/// A value of the IR that may be unknown. A state or move is kept as the condition for each that it may be, of which
/// exactly one holds. That is quicker for the solver than a number, and what cannot be active never reaches it.
struct Symbolic {
    Term term;
    std::map<int, Term> cases;
};

/// Places whose first values are made when they are first used, since a think uses few of a large machine's. Copies
/// have the same first values. So they must be used in the solver's scope in which the original was made.
class Memory {
public:
    Memory() = default;
    Memory(int size, std::function<Symbolic(int place)> makeFirst);

    int size() const { return m_size; }
    const Symbolic& operator[](int place) const;
    Symbolic& operator[](int place);

    /// The places that may no longer have their first value.
    const std::map<int, Symbolic>& changed() const { return m_changed; }
    /// The places that this or a copy has used.
    std::vector<int> used() const;

private:
    struct First {
        std::function<Symbolic(int place)> make;
        std::map<int, Symbolic> made;
    };

    const Symbolic& firstAt(int place) const;

    int m_size = 0;
    std::shared_ptr<First> m_first;
    std::map<int, Symbolic> m_changed;
};

} // namespace sandtable::proof
