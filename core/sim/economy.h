#pragma once

#include "sim/context.h"

namespace sandtable::sim {

/// A resource of which the team has too little for a unit of this kind with its soldiers; empty if it can pay.
QString lackingResource(const Context& context, int team, const UnitKind& kind);
void pay(Context& context, int team, const UnitKind& kind);
void earn(Context& context, int team, const Resources& amounts);

/// Whether the designer can place units of this kind during a run: they stand still and have a machine.
inline bool isTower(const UnitKind& kind) {
    return kind.speed == 0 && !kind.machine.isEmpty();
}

/// Why a tower cannot be built in the cell at this position, or nothing if it can.
QString whyNotBuilt(const Context& context, int kind, int team, QPointF position);
void build(Context& context, int kind, int team, QPointF position);

} // namespace sandtable::sim
