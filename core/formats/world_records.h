#pragma once

#include "model/scenario.h"

#include <limits>

/// The keys of scenarios and tables. See records.h.
namespace sandtable::records {

/// No length, time or amount in a file is larger, so that sums and products of them stay finite.
inline constexpr double largest = 1e9;

template <class F>
void fields(F& f, UnitKind& x) {
    f.required("name", x.name);
    f("emblem", x.emblem);
    f.bounded("health", x.health, 0.001, largest);
    f.bounded("speed", x.speed, 0, largest);
    f.bounded("sight", x.sight, 0, largest);
    f.bounded("range", x.range, 0, largest);
    f.bounded("damage", x.damage, 0, largest);
    f.bounded("reload", x.reload, 0, largest);
    f.bounded("soldiers", x.soldiers, 0, 1000);
    f("cost", x.cost);
    f("soldierCost", x.soldierCost);
    f.bounded("training", x.training, 0, largest);
    f("trainedAt", x.trainedAt);
    f.bounded("tiers", x.tiers, 1, 100);
    f("code", x.code);
}

template <class F>
void fields(F& f, Terrain& x) {
    f.required("name", x.name);
    f.required("symbol", x.symbol);
    f("color", x.color);
    f("pattern", x.pattern);
    f.bounded("cost", x.cost, 0.01, 1000);
    f("blocked", x.blocked);
    f("opaque", x.opaque);
}

template <class F>
void fields(F& f, Map& x) {
    f.bounded("scale", x.scale, 0.001, 100'000);
    f("terrain", x.terrain);
    f.required("rows", x.rows);
}

template <class F>
void fields(F& f, Team& x) {
    f.required("name", x.name);
    f("color", x.color);
    f.bounded("player", x.player, 0, 1000);
    f("resources", x.resources);
}

template <class F>
void fields(F& f, Relation& x) {
    f.required("team", x.team);
    f.required("other", x.other);
    f("stance", x.stance);
}

template <class F>
void fields(F& f, Piece& x) {
    f("name", x.name);
    f("is", x.type);
    f("kind", x.kind);
    f("team", x.team);
    f.required("at", x.at);
    f("points", x.points);
    f.bounded("radius", x.radius, 0, largest);
    f("home", x.home);
    f.bounded("strength", x.strength, 0, 1000);
    f.bounded("armyId", x.armyId, -1, 1000);
    f("aggressive", x.aggressive);
    f("troops", x.troops);
    f.bounded("respawn", x.respawn, 0, largest);
    f("machine", x.machine);
    f("parameters", x.parameters);
    f("player", x.player);
}

template <class F>
void fields(F& f, Scenario& x) {
    f.required("name", x.name);
    f("note", x.note);
    f.bounded("seed", x.seed, 0, std::numeric_limits<int>::max());
    f.bounded("seconds", x.seconds, 0, largest);
    f.bounded("ticksPerSecond", x.ticksPerSecond, 1, 1000);
    f("teams", x.teams);
    f("diplomacy", x.diplomacy);
    f("pieces", x.pieces);
    f.required("map", x.map);
}

} // namespace sandtable::records
