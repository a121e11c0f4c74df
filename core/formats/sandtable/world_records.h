#pragma once

#include "base/limits.h"
#include "formats/sandtable/packed_rows.h"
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
    f.bounded("cone", x.cone, 1, 360);
    f("moving", x.moving);
    f.bounded("thrust", x.thrust, 0.001, largest);
    f.bounded("sideForce", x.sideForce, 0.001, largest);
    f.bounded("moves", x.moves, 0, 1000);
    f("hero", x.hero);
    f.bounded("mana", x.mana, 0, largest);
    f.bounded("regeneration", x.regeneration, 0, largest);
    f.bounded("manaRegeneration", x.manaRegeneration, 0, largest);
    f("skills", x.skills);
    f("bounty", x.bounty);
    f("machine", x.machine);
}

template <class F>
void fields(F& f, Skill& x) {
    f.required("name", x.name);
    f("target", x.target);
    f("effect", x.effect);
    f.bounded("amount", x.amount, 0, largest);
    f.bounded("cost", x.cost, 0, largest);
    f.bounded("cooldown", x.cooldown, 0, largest);
    f.bounded("range", x.range, 0, largest);
    f.bounded("radius", x.radius, 0, largest);
    f("code", x.code);
    f("order", x.order);
}

template <class F>
void fields(F& f, ItemKind& x) {
    f.required("name", x.name);
    f("category", x.category);
    f.bounded("amount", x.amount, 0, largest);
    f("skill", x.skill);
    f("code", x.code);
}

template <class F>
void fields(F& f, TileSheet& x) {
    f.bounded("first", x.first, 1, TileArt::numberBits);
    f.bounded("tileWidth", x.tileWidth, 0, TileArt::largestTile);
    f.bounded("tileHeight", x.tileHeight, 0, TileArt::largestTile);
    f.bounded("margin", x.margin, 0, TileArt::largestTile);
    f.bounded("spacing", x.spacing, 0, TileArt::largestTile);
    f("offset", x.offset);
    f("transparent", x.transparent);
    f("image", x.image);
}

template <class F>
void fields(F& f, Band& x) {
    f.bounded("width", x.width, 1, limits::mapSide);
    f.required("cells", x.cells);
}

template <class F>
void fields(F& f, TileLayer& x) {
    f("name", x.name);
    f("blocks", x.blocks);
    f.bounded("opacity", x.opacity, 0, 1);
    f("offset", x.offset);
    f.rows(x.rows, Cells::Tiles);
    f("image", x.image);
}

template <class F>
void fields(F& f, TileArt& x) {
    f.bounded("cellWidth", x.cellWidth, 1, TileArt::largestTile);
    f.bounded("cellHeight", x.cellHeight, 1, TileArt::largestTile);
    f("layers", x.layers);
    f("sheets", x.sheets);
}

template <class F>
void fields(F& f, Link& x) {
    f.bounded("from", x.from, 1, largest);
    f.bounded("to", x.to, 1, largest);
}

template <class F>
void fields(F& f, WaveGroup& x) {
    f.required("kind", x.kind);
    f.bounded("count", x.count, 1, limits::units);
    f.bounded("interval", x.interval, 0, largest);
    f("start", x.start);
    f("goal", x.goal);
}

template <class F>
void fields(F& f, Wave& x) {
    f.bounded("delay", x.delay, 0, largest);
    f("start", x.start);
    f("goal", x.goal);
    f("groups", x.groups);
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
    f("buildable", x.buildable);
}

template <class F>
void fields(F& f, Map& x) {
    f.bounded("scale", x.scale, 0.001, 100'000);
    f("terrain", x.terrain);
    f.rows(x.rows, Cells::Symbols);
    f("art", x.art);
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
    f("links", x.links);
    f.bounded("facing", x.facing, -360, 360);
    f.bounded("level", x.level, 1, highestLevel);
    f("graph", x.graph);
    f.bounded("count", x.count, 1, limits::units);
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
    f("turns", x.turns);
    f("teams", x.teams);
    f("diplomacy", x.diplomacy);
    f("pieces", x.pieces);
    f("waveTeam", x.waveTeam);
    f("loopWaves", x.loopWaves);
    f("waves", x.waves);
    f.required("map", x.map);
}

} // namespace sandtable::records
