#pragma once

#include "sim/setup.h"

namespace sandtable::sim {

/// Which items of a list are the same before and after an edit. Both ways give `none` for an item without a partner.
class Matching {
public:
    /// Is given the side 0 for the old list and 1 for the new.
    using Key = std::function<QString(int side, int index)>;

    Matching() = default;
    Matching(std::size_t oldCount, std::size_t newCount) : m_newOf(oldCount, none), m_oldOf(newCount, none) {}

    int oldOf(int now) const { return now == none ? none : m_oldOf[now]; }
    int newOf(int old) const { return old == none ? none : m_newOf[old]; }

    void pair(int old, int now);
    /// Pairs, in order, those that have no partner yet and whose keys are equal.
    void pairBy(const Key& key);

private:
    std::vector<int> m_newOf;
    std::vector<int> m_oldOf;
};

/// How the arrays of a machine's program relate to those that it had before an edit.
///
/// What keeps its name is the same, since loading a file again numbers everything afresh. Of the rest, what keeps its
/// id has been renamed, and so has a declaration that differs in nothing but its name. Inlined parts are matched as
/// parts of their own machine, under the state that holds them.
struct Correspondence {
    int oldMachine = none; ///< `none`, with empty matchings, unless both setups run the machine.
    Matching states;
    Matching transitions;
    Matching parameters;
    Matching variables;
    Matching inputs;
    Matching events;
    Matching eventValues;
    Matching actions;
    Matching tasks;
};

/// By the machine's position in `after`.
std::vector<Correspondence> correspondences(const Setup& before, const Setup& after);

/// What a value of an enum is called after an edit; nothing if it is gone.
std::optional<QString> valueAfterEdit(const QString& value, const Enum& before, const Enum& after);

} // namespace sandtable::sim
