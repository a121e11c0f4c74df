#pragma once

#include "base/limits.h"
#include "model/keywords.h"

/// The shape of a .sandtable file, described once for its reader, its writer and its schema. Each `fields()` lists a
/// record's keys in the order in which they are written.
namespace sandtable::records {

inline constexpr int formatVersion = 1;

/// In a record, states are named by `unknownInitial` and `unknownTarget`, and no id is set.
struct StateRecord {
    State state;
    std::vector<Transition> transitions;
    std::vector<StateRecord> states;
};

struct MachineRecord {
    Machine machine;
    StateRecord root;
};

struct PlacementRecord {
    QString state;
    Placement placement;
};

struct RouteRecord {
    QString from; ///< Empty for "Any state".
    QString to;
    int ordinal = 1; ///< Among the transitions with this source and target.
    Route route;
};

struct DiagramRecord {
    QString machine;
    Direction direction = Direction::LeftToRight;
    std::optional<QPointF> anyState;
    std::vector<PlacementRecord> states;
    std::vector<RouteRecord> arrows;
};

struct FileRecord {
    QString schema;
    int version = 0;
    std::vector<MachineRecord> machines;
    QList<UnitKind> kinds;
    QList<Scenario> scenarios;
    std::vector<DiagramRecord> geometry;
};

FileRecord toRecord(const Document& document);
Document fromRecord(const FileRecord& record);

/// No length, time or amount in a file is larger, so that sums and products of them stay finite.
inline constexpr double largest = 1e9;

template <class F>
void fields(F& f, Declaration& x) {
    f.required("name", x.name);
    f("type", x.type);
    f("value", x.value);
    f("scope", x.scope);
    f("range", x.range);
    f.expression("preview", x.preview);
    f("settlers5", x.settlers5);
    f("note", x.note);
}

template <class F>
void fields(F& f, Action& x) {
    f.required("name", x.name);
    f("parameters", x.parameters);
    f("preview", x.preview);
    f("settlers5", x.settlers5);
    f("note", x.note);
}

template <class F>
void fields(F& f, Event& x) {
    f.required("name", x.name);
    f("parameters", x.parameters);
}

template <class F>
void fields(F& f, Enum& x) {
    f.required("name", x.name);
    f("values", x.values);
}

template <class F>
void fields(F& f, Transition& x) {
    f("on", x.on);
    f.expression("when", x.when);
    f.expression("for", x.heldFor);
    f.expression("after", x.after);
    f.expression("cooldown", x.cooldown);
    f("do", x.actions);
    f("to", x.unknownTarget);
    f("restart", x.restart);
}

template <class F>
void fields(F& f, StateRecord& x) {
    f.required("name", x.state.name);
    f("kind", x.state.kind);
    f("note", x.state.note);
    f.expression("when", x.state.rule.when);
    f.expression("score", x.state.rule.score);
    f.expression("busy", x.state.rule.busy);
    f("urgent", x.state.rule.urgent);
    f("repeat", x.state.rule.repeat);
    f.expression("cooldown", x.state.rule.cooldown);
    f.expression("margin", x.state.margin);
    f("enter", x.state.enter);
    f("do", x.state.act);
    f("exit", x.state.exit);
    f("initial", x.state.unknownInitial);
    f("transitions", x.transitions);
    f("states", x.states);
}

template <class F>
void fields(F& f, MachineRecord& x) {
    f.required("name", x.machine.name);
    f("note", x.machine.note);
    f("controls", x.machine.controls);
    f("interval", x.machine.interval);
    f("rules", x.machine.rules);
    f("enums", x.machine.enums);
    f("parameters", x.machine.parameters);
    f("variables", x.machine.variables);
    f("inputs", x.machine.inputs);
    f("actions", x.machine.actions);
    f("events", x.machine.events);
    f("assume", x.machine.assume);
    f("never", x.machine.never);
    f("initial", x.root.state.unknownInitial);
    f("transitions", x.root.transitions);
    f("states", x.root.states);
}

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

template <class F>
void fields(F& f, PlacementRecord& x) {
    f.required("state", x.state);
    f("at", x.placement.position);
    f("folded", x.placement.folded);
    f("color", x.placement.color);
}

template <class F>
void fields(F& f, RouteRecord& x) {
    f("from", x.from);
    f.required("to", x.to);
    f.bounded("ordinal", x.ordinal, 1, largest);
    f("bends", x.route.bends);
    f("label", x.route.label);
}

template <class F>
void fields(F& f, DiagramRecord& x) {
    f.required("machine", x.machine);
    f("direction", x.direction);
    f("anyState", x.anyState);
    f("states", x.states);
    f("arrows", x.arrows);
}

template <class F>
void fields(F& f, FileRecord& x) {
    f("$schema", x.schema);
    f.required("sandtable", x.version);
    f("machines", x.machines);
    f("kinds", x.kinds);
    f("scenarios", x.scenarios);
    f("geometry", x.geometry);
}

template <class T>
concept List = requires(T list) { list.push_back(*list.begin()); } && !std::is_same_v<T, QString>;

template <class T>
concept Dictionary = requires { typename T::mapped_type; };

} // namespace sandtable::records
