#include "sim/economy.h"

#include "base/tr.h"

namespace sandtable::sim {
namespace {

double priceOf(const UnitKind& kind, const QString& resource) {
    return kind.cost.value(resource) + kind.soldiers * kind.soldierCost.value(resource);
}

} // namespace

QString lackingResource(const Board& board, int team, const UnitKind& kind) {
    const QStringList& names = board.stage.resources;
    for (int resource = 0; resource < names.size(); ++resource)
        if (board.world.resources[team * names.size() + resource] < priceOf(kind, names[resource]))
            return names[resource];
    return {};
}

void pay(Board& board, int team, const UnitKind& kind) {
    const QStringList& names = board.stage.resources;
    for (int resource = 0; resource < names.size(); ++resource)
        board.world.resources[team * names.size() + resource] -= priceOf(kind, names[resource]);
}

void earn(Board& board, int team, const Resources& amounts) {
    const QStringList& names = board.stage.resources;
    for (int resource = 0; resource < names.size(); ++resource)
        board.world.resources[team * names.size() + resource] += amounts.value(names[resource]);
}

QString whyNotBuilt(const Board& board, int kind, int team, QPointF position) {
    const Stage& stage = board.stage;
    const QPoint cell = stage.cellOf(position);
    if (kind < 0 || kind >= stage.kinds.size() || team < 0 || team >= stage.teamCount() || !isTower(stage.kinds[kind]))
        return Tr::tr("A tower is a kind with a machine and no speed.");
    if (!stage.grid.contains(cell))
        return Tr::tr("That is outside the map.");
    if (const Terrain& terrain = stage.scenario.map.terrain[stage.terrain[stage.grid.indexOf(cell)]];
        !terrain.buildable)
        return Tr::tr("Nothing can be built on %1.").arg(terrain.name);
    if (std::ranges::any_of(board.world.units,
                            [&](const Unit& unit) { return unit.isAlive() && stage.cellOf(unit.position) == cell; }))
        return Tr::tr("Something stands there.");
    const QString lacking = lackingResource(board, team, stage.kinds[kind]);
    return lacking.isEmpty() ? lacking : Tr::tr("There is not enough %1.").arg(lacking);
}

void build(Board& board, int kind, int team, QPointF position) {
    if (!whyNotBuilt(board, kind, team, position).isEmpty())
        return;
    const int unit = spawn(board.stage, board.world, kind, team, position);
    if (unit == none)
        return;
    pay(board, team, board.stage.kinds[kind]);
    makeBuilding(board.world.units[unit], board.stage.middleOf(board.stage.cellOf(position)));
    board.record(Happening::Kind::Appeared, board.world.units[unit].agent, unit);
}

} // namespace sandtable::sim
