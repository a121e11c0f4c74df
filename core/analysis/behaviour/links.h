#pragma once

#include "analysis/behaviour/versions.h"
#include "analysis/moment.h"

namespace sandtable::behaviour {

/// Guesses at what in the memories of two versions is always equal. A wrong guess is found out, so it only costs time.
class Links {
public:
    explicit Links(const Versions& versions);

    /// Drops those that can be broken at these moments, and gives whether there were any. Throws GaveUp.
    bool dropBroken(const proof::Moment& before, const proof::Moment& after);
    /// Takes them as true, and gives both sides one term for each. What is worked out alike from those is then one
    /// term too, which the solver never has to compare.
    void unite(proof::Moment& before, proof::Moment& after) const;

private:
    /// A place in a moment, or whether that holds a certain state.
    struct End {
        int place = 0;
        int state = engine::none;
    };
    struct Link {
        End before;
        End after;
    };

    static proof::Term termAt(const proof::Moment& moment, End end);
    void linkStates(const Versions& versions);
    void linkSlots(const Versions& versions);
    void linkSlot(const Versions& versions, int before, int after);

    std::vector<int> m_laterStates; ///< By the earlier version's; none for one that has gone.
    std::vector<Link> m_links;
};

} // namespace sandtable::behaviour
