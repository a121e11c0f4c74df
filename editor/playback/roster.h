#pragma once

#include "sim/simulation.h"

namespace sandtable::ui {

/// Who a run's agents are. Their numbers follow the order of the pieces, so a run after an edit may have others.
class Roster {
public:
    explicit Roster(const sim::World& world);

    /// The number that an agent has in a later run of the scenario; `none` if it is not there at the start.
    int numberIn(const sim::World& later, int agent) const;

private:
    QList<Piece> m_pieces;
    std::vector<int> m_pieceOfAgent;
};

} // namespace sandtable::ui
