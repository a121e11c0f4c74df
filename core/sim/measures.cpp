#include "sim/measures.h"

#include "base/trigonometry.h"

namespace sandtable::sim {

bool canSee(const Setup& setup, const Unit& unit, QPointF position) {
    const UnitKind& kind = setup.kinds[unit.kind];
    const double away = gap(unit.position, position);
    return away <= kind.sight &&
           QPointF::dotProduct(unit.facing, position - unit.position) >=
               away * (directionAt(kind.cone / 2).x() - 1e-9) &&
           setup.grid.canSee(unit.position / setup.cell(), position / setup.cell());
}

bool reaches(const Setup& setup, const Unit& unit, QPointF position, double range) {
    // Units keep some way apart, so even the shortest weapon reaches the next cell.
    return distance(unit.position, position) <= std::max(range, setup.cell()) * (1 + 1e-9) &&
           setup.grid.canSee(unit.position / setup.cell(), position / setup.cell());
}

int directionAlong(QPointF vector) {
    // Positions in values are floats, whose rounding must not break a tie.
    if (std::abs(vector.x()) > std::abs(vector.y()) * (1 + 1e-4))
        return vector.x() > 0 ? 0 : 2;
    return vector.y() > 0 ? 1 : 3;
}

bool isVacant(const Context& context, QPoint cell) {
    bool vacant = context.setup.grid.isFree(cell);
    context.neighbours.forEachWithin(context.world, context.setup.middleOf(cell), context.setup.cell(), [&](int unit) {
        vacant = vacant && context.setup.cellOf(context.world.units[unit].position) != cell;
    });
    return vacant;
}

} // namespace sandtable::sim
