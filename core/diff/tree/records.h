#pragma once

#include "diff/tree/tree.h"
#include "model/keywords.h"
#include "model/machine_fields.h"
#include "model/trial_fields.h"
#include "model/world_fields.h"

/// Which values and lists each node has. A visitor takes `value(info, member)`, `geometry(info, member)` and
/// `list(info, records)`, and may change what it is given.
namespace sandtable::diff {

struct Line {
    QString text;
};

template <class T>
struct Entry {
    QString name;
    T value{};
};

struct TransitionRecord {
    int id = noId;
    Transition transition;
    Route route;
};

struct StateRecord {
    int id = noId;
    State state;
    Placement placement;
    std::vector<TransitionRecord> transitions;
    std::vector<StateRecord> states;
};

struct MachineRecord {
    int id = noId;
    Machine machine;
    StateRecord root;
};

struct DocumentRecord {
    Document document; ///< But for its machines.
    std::vector<MachineRecord> machines;
};

DocumentRecord recordOf(const Document& document);
Document documentOf(const DocumentRecord& record);

template <class T>
constexpr bool isList = false;
template <class T>
constexpr bool isList<QList<T>> = true;

template <class T>
concept HasFields = requires { listFields(Of<T>(), [](auto /*member*/, const FieldInfo& /*info*/) {}); };

template <class V, class R>
void visitRecord(V& v, R& record);

template <class V>
void visitLines(V& v, const FieldInfo& info, QStringList& texts) {
    std::vector<Line> lines;
    for (const QString& text : std::as_const(texts))
        lines.push_back({text});
    v.list(info, lines);
    texts.clear();
    for (const Line& line : lines)
        texts << line.text;
}

template <class V, class T>
void visitEntries(V& v, const FieldInfo& info, QMap<QString, T>& map) {
    std::vector<Entry<T>> entries;
    for (auto entry = map.cbegin(); entry != map.cend(); ++entry)
        entries.push_back({entry.key(), entry.value()});
    v.list(info, entries);
    map.clear();
    for (const Entry<T>& entry : entries)
        map.insert(entry.name, entry.value);
}

/// One that is there or not is a list of at most one.
template <class V, class R>
void visitOptional(V& v, const FieldInfo& info, R& record) {
    QList<R> list = record == R() ? QList<R>() : QList{record};
    v.list(info, list);
    record = list.value(0);
}

template <class V, class T>
void visitField(V& v, const FieldInfo& info, T& member) {
    if constexpr (std::is_same_v<T, Each>) {
        visitOptional(v, info, member);
    } else if constexpr (std::is_same_v<T, Rule> || std::is_same_v<T, Map> || std::is_same_v<T, TileArt>) {
        visitRecord(v, member);
    } else if constexpr (std::is_same_v<T, TargetCode>) {
        QString code = member.of(info.key);
        v.value(info, code);
        member.set(info.key, code);
    } else if constexpr (std::is_same_v<T, QStringList>) {
        const bool areRows = info.storage == Storage::SymbolRows || info.storage == Storage::TileRows;
        areRows ? v.value(info, member) : visitLines(v, info, member);
    } else if constexpr (requires { typename T::mapped_type; }) {
        visitEntries(v, info, member);
    } else if constexpr (isList<T> && !std::is_same_v<T, QList<Link>>) {
        if constexpr (HasFields<typename T::value_type>)
            v.list(info, member);
        else
            v.value(info, member);
    } else {
        v.value(info, member);
    }
}

template <class V>
void visitInside(V& v, StateRecord& x) {
    v.geometry({"at"}, x.placement.position);
    v.geometry({"folded"}, x.placement.folded);
    v.geometry({"color"}, x.placement.color);
    v.geometry({"shade"}, x.placement.shade);
    v.geometry({"columns"}, x.placement.columns);
    v.geometry({"textWidth"}, x.placement.textWidth);
    v.list({"transitions"}, x.transitions);
    v.list({"states"}, x.states);
}

template <class V>
void visitDocument(V& v, DocumentRecord& x) {
    v.geometry({"$schema"}, x.document.schema);
    visitLines(v, {"libraries"}, x.document.libraries);
    v.list({"machines"}, x.machines);
    v.list({"curves"}, x.document.curves);
    v.list({"functions"}, x.document.functions);
    v.list({"kinds"}, x.document.kinds);
    v.list({"skills"}, x.document.skills);
    v.list({"items"}, x.document.items);
    v.list({"scenarios"}, x.document.scenarios);
    v.list({"tests"}, x.document.tests);
    v.list({"sweeps"}, x.document.sweeps);
    v.list({"accepted"}, x.document.accepted);
    v.list({"exports"}, x.document.exports);
    visitOptional(v, {"replay"}, x.document.replay);
}

template <class V, class R>
void visitRecord(V& v, R& x) {
    if constexpr (std::is_same_v<R, DocumentRecord>) {
        visitDocument(v, x);
    } else if constexpr (std::is_same_v<R, MachineRecord>) {
        visitRecord(v, x.machine);
        visitField(v, infoOf(&State::unknownInitial), x.root.state.unknownInitial);
        visitField(v, infoOf(&State::alsoInitial), x.root.state.alsoInitial);
        visitInside(v, x.root);
        v.geometry({"direction"}, x.machine.diagram.direction);
        v.list({"comments"}, x.machine.diagram.comments);
    } else if constexpr (std::is_same_v<R, StateRecord>) {
        visitRecord(v, x.state);
        visitInside(v, x);
    } else if constexpr (std::is_same_v<R, TransitionRecord>) {
        visitRecord(v, x.transition);
        v.geometry({"bends"}, x.route.bends);
        v.geometry({"label"}, x.route.label);
        v.geometry({"textWidth"}, x.route.textWidth);
    } else if constexpr (std::is_same_v<R, Comment>) {
        v.value({"text"}, x.text);
        v.geometry({"at"}, x.position);
        v.geometry({"size"}, x.size);
    } else if constexpr (std::is_same_v<R, Line>) {
        v.value({"text"}, x.text);
    } else if constexpr (HasFields<R>) {
        forEachField<R>([&](auto member, const FieldInfo& info) { visitField(v, info, x.*member); });
    } else {
        v.value({"name"}, x.name);
        v.value({"value"}, x.value);
    }
}

} // namespace sandtable::diff
