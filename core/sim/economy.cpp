#include "sim/economy.h"

#include "base/tr.h"

namespace sandtable::sim {
namespace {

double priceOf(const UnitKind& kind, const QString& resource) {
    return kind.cost.value(resource) + kind.soldiers * kind.soldierCost.value(resource);
}

} // namespace

QString lackingResource(const Context& context, int team, const UnitKind& kind) {
    const QStringList& names = context.setup.resources;
    for (int resource = 0; resource < names.size(); ++resource)
        if (context.world.resources[team * names.size() + resource] < priceOf(kind, names[resource]))
            return names[resource];
    return {};
}

void pay(Context& context, int team, const UnitKind& kind) {
    const QStringList& names = context.setup.resources;
    for (int resource = 0; resource < names.size(); ++resource)
        context.world.resources[team * names.size() + resource] -= priceOf(kind, names[resource]);
}

void earn(Context& context, int team, const Resources& amounts) {
    const QStringList& names = context.setup.resources;
    for (int resource = 0; resource < names.size(); ++resource)
        context.world.resources[team * names.size() + resource] += amounts.value(names[resource]);
}

QString whyNotBuilt(const Context& context, int kind, int team, QPointF position) {
    const Setup& setup = context.setup;
    const QPoint cell = setup.cellOf(position);
    if (kind < 0 || kind >= setup.kinds.size() || team < 0 || team >= setup.teamCount() || !isTower(setup.kinds[kind]))
        return Tr::tr("A tower is a kind with a machine and no speed.");
    if (!setup.grid.contains(cell))
        return Tr::tr("That is outside the map.");
    if (const Terrain& terrain = setup.scenario.map.terrain[setup.grid.terrainOf(setup.grid.indexOf(cell))];
        !terrain.buildable)
        return Tr::tr("Nothing can be built on %1.").arg(terrain.name);
    if (std::ranges::any_of(context.world.units,
                            [&](const Unit& unit) { return unit.isAlive() && setup.cellOf(unit.position) == cell; }))
        return Tr::tr("Something stands there.");
    const QString lacking = lackingResource(context, team, setup.kinds[kind]);
    return lacking.isEmpty() ? lacking : Tr::tr("There is not enough %1.").arg(lacking);
}

void build(Context& context, int kind, int team, QPointF position) {
    if (!whyNotBuilt(context, kind, team, position).isEmpty())
        return;
    const int unit = spawn(context.setup, context.world, kind, team, position);
    if (unit == none)
        return;
    pay(context, team, context.setup.kinds[kind]);
    makeBuilding(context.world.units[unit], context.setup.middleOf(context.setup.cellOf(position)));
    context.record(Happening::Kind::Appeared, context.world.units[unit].agent, unit);
}

} // namespace sandtable::sim
