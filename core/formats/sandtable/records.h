#pragma once

#include "base/limits.h"
#include "formats/sandtable/machine_records.h"
#include "formats/sandtable/trial_records.h"
#include "formats/sandtable/world_records.h"
#include "model/keywords.h"

/// The shape of a .sandtable file, described once for its reader, its writer and its schema. Each `fields()` lists a
/// record's keys in the order in which they are written.
namespace sandtable::records {

inline constexpr int formatVersion = 1;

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
    QList<Skill> skills;
    QList<ItemKind> items;
    QList<ScenarioTest> tests;
    QList<Sweep> sweeps;
    QList<Acceptance> accepted;
    QList<ExportTarget> exports;
    Replay replay;
};

FileRecord toRecord(const Document& document);
Document fromRecord(const FileRecord& record);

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
void fields(F& f, ExportTarget& x) {
    f.required("to", x.format);
    f.required("file", x.file);
    f("machine", x.machine);
    f("scenario", x.scenario);
    f("style", x.style);
    f("selfTest", x.selfTest);
    f("onSave", x.onSave);
}

template <class F>
void fields(F& f, FileRecord& x) {
    f("$schema", x.schema);
    f.required("sandtable", x.version);
    f("machines", x.machines);
    f("kinds", x.kinds);
    f("skills", x.skills);
    f("items", x.items);
    f("scenarios", x.scenarios);
    f("tests", x.tests);
    f("sweeps", x.sweeps);
    f("accepted", x.accepted);
    f("exports", x.exports);
    f("geometry", x.geometry);
    f("replay", x.replay);
}

template <class T>
concept List = requires(T list) { list.push_back(*list.begin()); } && !std::is_same_v<T, QString>;

template <class T>
concept Dictionary = requires { typename T::mapped_type; };

} // namespace sandtable::records
