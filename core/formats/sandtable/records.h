#pragma once

#include "formats/sandtable/packed_rows.h"
#include "model/keywords.h"
#include "model/machine_fields.h"
#include "model/trial_fields.h"
#include "model/world_fields.h"

/// The shape of a .sandtable file, for its reader, its writer and its schema. Each `fields()` gives them a record's
/// keys in the order in which they are written. Most records are the model's own; those here have names in place of
/// ids.
namespace sandtable::records {

inline constexpr int formatVersion = 1;

/// The file names states by `unknownInitial` and `unknownTarget`. What is inside a state stays in the machine.
struct StateRecord {
    State state;
    Machine* machine = nullptr;
    StateId id = noId;
};

/// A state's transitions, as a list of the file. It makes one record at a time, so that a large machine is never held
/// twice.
struct TransitionList {
    using value_type = Transition;

    Machine* machine = nullptr;
    StateId state = noId;

    void forEach(const std::function<void(Transition&)>& visit) const;
    void append(const std::function<void(Transition&)>& fill) const;
};

/// The same for its children.
struct StateList {
    using value_type = StateRecord;

    Machine* machine = nullptr;
    StateId state = noId;

    void forEach(const std::function<void(StateRecord&)>& visit) const;
    void append(const std::function<void(StateRecord&)>& fill) const;
};

struct MachineRecord {
    Machine machine;
    QString initial;
    QStringList alsoInitial;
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
    Direction direction = Direction::Automatic;
    std::optional<QPointF> anyState;
    std::vector<PlacementRecord> states;
    std::vector<RouteRecord> arrows;
    QList<Comment> comments;
    int anyStateWidth = 0;
};

struct ConflictRecord;

struct FileRecord {
    Document document; ///< Without its machines and conflicts, for which the other members stand.
    int version = 0;
    std::vector<MachineRecord> machines;
    std::vector<DiagramRecord> geometry;
    std::vector<ConflictRecord> conflicts;
};

struct ConflictRecord {
    FileRecord ours;
    FileRecord theirs;
};

FileRecord toRecord(const Document& withLibraries);
Document fromRecord(FileRecord record);

template <class F, class Record>
void fields(F& f, Record& x);

template <class F, class T>
void field(F& f, T& value, const FieldInfo& info) {
    if constexpr (std::is_same_v<T, int> || std::is_same_v<T, double>) {
        if (const NumberRange range = info.fileRange.value_or(info.range); range != NumberRange())
            return f.bounded(info.key, value, range.low, range.high);
    } else if constexpr (std::is_same_v<T, QString>) {
        if (info.storage == Storage::Expression)
            return f.expression(info.key, value);
    } else if constexpr (std::is_same_v<T, QStringList>) {
        if (info.storage == Storage::SymbolRows || info.storage == Storage::TileRows)
            return f.rows(value, info.storage == Storage::SymbolRows ? Cells::Symbols : Cells::Tiles);
    }
    info.storage == Storage::Required ? f.required(info.key, value) : f(info.key, value);
}

template <class F>
void field(F& f, Rule& rule, const FieldInfo& /*info*/) {
    fields(f, rule);
}

template <class F>
void field(F& f, TargetCode& all, const FieldInfo& info) {
    QString code = all.of(info.key);
    f(info.key, code);
    all.set(info.key, code);
}

template <class F, class Record>
void fields(F& f, Record& x) {
    forEachField<Record>([&](auto member, const FieldInfo& info) { field(f, x.*member, info); });
}

template <class F>
void listsIn(F& f, Machine* machine, StateId state) {
    TransitionList transitions{machine, state};
    StateList states{machine, state};
    f("transitions", transitions);
    f("states", states);
}

template <class F>
void fields(F& f, StateRecord& x) {
    fields(f, x.state);
    listsIn(f, x.machine, x.id);
}

template <class F>
void fields(F& f, MachineRecord& x) {
    static const FieldInfo initial = infoOf(&State::unknownInitial);
    static const FieldInfo alsoInitial = infoOf(&State::alsoInitial);
    fields(f, x.machine);
    field(f, x.initial, initial);
    field(f, x.alsoInitial, alsoInitial);
    listsIn(f, &x.machine, rootState);
}

template <class F>
void fields(F& f, Band& x) {
    f.bounded("width", x.width, 1, limits::mapSide);
    f.required("cells", x.cells);
}

template <class F>
void fields(F& f, PlacementRecord& x) {
    f.required("state", x.state);
    f("at", x.placement.position);
    f("folded", x.placement.folded);
    f("color", x.placement.color);
    f.bounded("shade", x.placement.shade, 0, shadeCount);
    f.bounded("columns", x.placement.columns, 1, mostColumns);
    f.bounded("textWidth", x.placement.textWidth, 0, widestText);
}

template <class F>
void fields(F& f, RouteRecord& x) {
    f("from", x.from);
    f.required("to", x.to);
    f.bounded("ordinal", x.ordinal, 1, largestAmount);
    f("bends", x.route.bends);
    f("label", x.route.label);
    f.bounded("textWidth", x.route.textWidth, 0, widestText);
}

template <class F>
void fields(F& f, Comment& x) {
    f("text", x.text);
    f.required("at", x.position);
    f("size", x.size);
}

template <class F>
void fields(F& f, DiagramRecord& x) {
    f.required("machine", x.machine);
    f("direction", x.direction);
    f("anyState", x.anyState);
    f.bounded("anyStateTextWidth", x.anyStateWidth, 0, widestText);
    f("states", x.states);
    f("arrows", x.arrows);
    f("comments", x.comments);
}

template <class F>
void fields(F& f, ConflictRecord& x) {
    f.required("ours", x.ours);
    f.required("theirs", x.theirs);
}

template <class F>
void fields(F& f, FileRecord& x) {
    f("$schema", x.document.schema);
    f.required("sandtable", x.version);
    f("libraries", x.document.libraries);
    f("machines", x.machines);
    f("curves", x.document.curves);
    f("functions", x.document.functions);
    f("kinds", x.document.kinds);
    f("skills", x.document.skills);
    f("items", x.document.items);
    f("scenarios", x.document.scenarios);
    f("tests", x.document.tests);
    f("sweeps", x.document.sweeps);
    f("accepted", x.document.accepted);
    f("exports", x.document.exports);
    f("geometry", x.geometry);
    f("replay", x.document.replay);
    f("conflicts", x.conflicts);
}

template <class T>
concept List = requires(T list) { list.push_back(*list.begin()); } && !std::is_same_v<T, QString>;

template <class T>
concept ListInMachine = std::is_same_v<T, TransitionList> || std::is_same_v<T, StateList>;

template <class T>
concept Dictionary = requires { typename T::mapped_type; };

} // namespace sandtable::records
