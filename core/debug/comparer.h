#pragma once

#include "sim/correspondence.h"
#include "sim/simulation.h"

namespace sandtable::debug {

/// Compares what can be seen of two runs of one scenario: states, variables, places and health. The machines may have
/// been edited in between, and a new name is no difference.
class Comparer {
public:
    struct Found {
        int agent = engine::none;
        QString summary;
    };

    std::optional<Found> difference(const sim::Simulation& now, const sim::Simulation& before);

private:
    QString differenceOfAgent(const sim::Simulation& now, const sim::Simulation& before, int agent) const;

    std::pair<std::shared_ptr<const sim::Setup>, std::shared_ptr<const sim::Setup>>
        m_setups; ///< For which the next holds.
    std::vector<sim::Correspondence> m_same;
};

} // namespace sandtable::debug
