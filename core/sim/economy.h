#pragma once

#include "sim/board.h"

namespace sandtable::sim {

/// A resource of which the team has too little for a unit of this kind with its soldiers; empty if it can pay.
QString lackingResource(const Board& board, int team, const UnitKind& kind);
void pay(Board& board, int team, const UnitKind& kind);
void earn(Board& board, int team, const Resources& amounts);

/// Whether the designer can place units of this kind during a run: they stand still and have a machine.
inline bool isTower(const UnitKind& kind) {
    return kind.speed == 0 && !kind.machine.isEmpty();
}

/// Why a tower cannot be built in the cell at this position, or nothing if it can.
QString whyNotBuilt(const Board& board, int kind, int team, QPointF position);
void build(Board& board, int kind, int team, QPointF position);

} // namespace sandtable::sim
