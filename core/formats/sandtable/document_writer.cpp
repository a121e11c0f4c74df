#include "base/error.h"
#include "base/text.h"
#include "base/tr.h"
#include "formats/maps/maps.h"
#include "formats/open_file.h"
#include "formats/sandtable/document_file.h"
#include "formats/sandtable/records.h"

#include <QFileInfo>

#include <nlohmann/json.hpp>

#include <numeric>

namespace sandtable {
namespace {

using Ordered = nlohmann::ordered_json;

/// Which rows are packed. Plain ones can be read and merged, so a document is packed no further than it must be.
struct Packing {
    bool tiles = false;
    bool symbols = false;
};

qsizetype lengthOf(const QStringList& rows) {
    return std::accumulate(rows.begin(), rows.end(), qsizetype(0),
                           [](qsizetype sum, const QString& row) { return sum + row.size(); });
}

template <class T>
Ordered toJson(T& value, Packing packing = {});

/// Writes every key of a record, and notes which may not be left out.
struct FieldWriter {
    Packing packing;
    Ordered object = Ordered::object();
    std::vector<std::string> kept;

    template <class T>
    void operator()(const char* key, T& value) {
        object[key] = toJson(value, packing);
    }
    template <class T>
    void required(const char* key, T& value) {
        kept.emplace_back(key);
        (*this)(key, value);
    }
    template <class T>
    void bounded(const char* key, T& value, double /*low*/, double /*high*/) {
        (*this)(key, value);
    }
    void expression(const char* key, QString& source) {
        double number = source.toDouble();
        object[key] = std::isfinite(number) && numberText(number) == source ? toJson(number) : toJson(source);
    }
    void rows(QStringList& rows, records::Cells cells) {
        constexpr qsizetype shortestPacked = 1 << 16;
        QStringList plain = rows;
        std::vector<records::Band> bands;
        if ((cells == records::Cells::Symbols ? packing.symbols : packing.tiles) && lengthOf(rows) >= shortestPacked)
            bands = records::packRows(std::exchange(plain, {}), cells);
        (*this)("rows", plain);
        (*this)("packedRows", bands);
    }
};

template <class R>
FieldWriter allFields(R& record, Packing packing = {}) {
    FieldWriter writer{packing};
    records::fields(writer, record);
    return writer;
}

template <class R>
Ordered recordJson(R& record, Packing packing) {
    static const FieldWriter defaults = [] {
        R blank;
        return allFields(blank);
    }();
    FieldWriter all = allFields(record, packing);
    if constexpr (std::is_same_v<R, Piece>)
        all.kept.emplace_back("at");
    if constexpr (std::is_same_v<R, Scenario>)
        if (!record.hasMap())
            for (Ordered& piece : all.object["pieces"])
                piece.erase("at");
    Ordered object = Ordered::object();
    for (auto entry = all.object.begin(); entry != all.object.end(); ++entry)
        if (*entry != defaults.object[entry.key()] || std::ranges::count(all.kept, entry.key()) > 0)
            object[entry.key()] = std::move(*entry);
    return object;
}

template <class T>
Ordered toJson(T& value, Packing packing) {
    if constexpr (std::is_same_v<T, QString>) {
        return value.toStdString();
    } else if constexpr (std::is_same_v<T, DeclaredType>) {
        return value.name().toStdString();
    } else if constexpr (std::is_same_v<T, double>) {
        return value == std::floor(value) && std::abs(value) < 1e15 ? Ordered(static_cast<std::int64_t>(value))
                                                                    : Ordered(value);
    } else if constexpr (std::is_arithmetic_v<T>) {
        return value;
    } else if constexpr (std::is_same_v<T, QPointF>) {
        return Ordered::array({toJson(value.rx()), toJson(value.ry())});
    } else if constexpr (std::is_same_v<T, std::monostate>) {
        return nullptr;
    } else if constexpr (std::is_same_v<T, std::optional<QPointF>>) {
        return value ? toJson(*value) : Ordered();
    } else if constexpr (std::is_same_v<T, Literal>) {
        return std::visit([](auto& held) { return toJson(held); }, value);
    } else if constexpr (std::is_enum_v<T>) {
        return keywordFor(value).toStdString();
    } else if constexpr (records::List<T>) {
        Ordered list = Ordered::array();
        for (auto& entry : value)
            list.push_back(toJson(entry, packing));
        return list;
    } else if constexpr (records::Dictionary<T>) {
        Ordered object = Ordered::object();
        for (auto entry = value.begin(); entry != value.end(); ++entry)
            object[entry.key().toStdString()] = toJson(entry.value());
        return object;
    } else {
        return recordJson(value, packing);
    }
}

/// What gets lines of its own depends on a value's place and never on its length, so an edit re-wraps nothing.
bool spansLines(const Ordered& json, std::string_view key, bool inGeometry) {
    if (json.is_array())
        return !json.empty() && (json.front().is_object() || key == "rows");
    return json.is_object() && (key.empty() || key == "machines" || key == "scenarios" || key == "map" ||
                                key == "tests" || key == "sweeps" || key == "geometry" || key == "conflicts" ||
                                key == "ours" || key == "theirs" || (key == "states" && !inGeometry));
}

/// `key` is that of the value, or of the list that holds it. A depth of -1 stays on one line.
void print(std::string& out, const Ordered& json, std::string_view key, int depth, bool inGeometry) {
    if (json.is_primitive()) {
        out += json.dump();
        return;
    }
    const bool multiline = depth >= 0 && spansLines(json, key, inGeometry);
    const auto breakLine = [&](int level) { out += '\n' + std::string(2 * static_cast<std::size_t>(level), ' '); };
    out += json.is_array() ? '[' : '{';
    for (auto entry = json.begin(); entry != json.end(); ++entry) {
        if (entry != json.begin())
            out += multiline ? "," : ", ";
        if (multiline)
            breakLine(depth + 1);
        if (json.is_object())
            out += Ordered(entry.key()).dump() + ": ";
        print(out, *entry, json.is_object() ? std::string_view(entry.key()) : key, multiline ? depth + 1 : -1,
              inGeometry || key == "geometry");
    }
    if (multiline)
        breakLine(depth);
    out += json.is_array() ? ']' : '}';
}

template <class T>
Ordered schemaOf();

struct SchemaWriter {
    Ordered schema{{"type", "object"}, {"additionalProperties", false}};

    template <class T>
    void operator()(const char* key, T& /*value*/) {
        schema["properties"][key] = schemaOf<T>();
    }
    template <class T>
    void required(const char* key, T& value) {
        schema["required"].push_back(key);
        (*this)(key, value);
    }
    template <class T>
    void bounded(const char* key, T& value, double low, double high) {
        (*this)(key, value);
        schema["properties"][key].update({{"minimum", toJson(low)}, {"maximum", toJson(high)}});
    }
    void expression(const char* key, QString& /*source*/) {
        schema["properties"][key]["type"] = {"string", "number", "boolean"};
    }
    void rows(QStringList& rows, records::Cells cells) {
        (*this)("rows", rows);
        schema["properties"]["packedRows"] = schemaOf<std::vector<records::Band>>();
        if (cells == records::Cells::Symbols)
            for (const char* key : {"rows", "packedRows"})
                schema["oneOf"].push_back({{"required", Ordered::array({key})}});
    }
};

template <class R>
Ordered recordSchema() {
    SchemaWriter writer;
    R record;
    records::fields(writer, record);
    return writer.schema;
}

template <class T>
Ordered schemaOf() {
    if constexpr (std::is_same_v<T, QString> || std::is_same_v<T, DeclaredType>) {
        return {{"type", "string"}};
    } else if constexpr (std::is_same_v<T, bool>) {
        return {{"type", "boolean"}};
    } else if constexpr (std::is_arithmetic_v<T>) {
        return {{"type", std::is_integral_v<T> ? "integer" : "number"}};
    } else if constexpr (std::is_same_v<T, QPointF> || std::is_same_v<T, std::optional<QPointF>>) {
        return {{"type", "array"}, {"items", schemaOf<double>()}, {"minItems", 2}, {"maxItems", 2}};
    } else if constexpr (std::is_same_v<T, Literal>) {
        return {{"type", {"null", "boolean", "number", "string", "array"}}};
    } else if constexpr (std::is_same_v<T, records::StateRecord>) {
        return {{"$ref", "#/definitions/state"}};
    } else if constexpr (std::is_same_v<T, records::FileRecord>) {
        return {{"$ref", "#"}};
    } else if constexpr (std::is_enum_v<T>) {
        QStringList words = keywordsOf<T>();
        return {{"enum", toJson(words)}};
    } else if constexpr (records::List<T>) {
        return {{"type", "array"}, {"items", schemaOf<typename T::value_type>()}};
    } else if constexpr (records::Dictionary<T>) {
        return {{"type", "object"}, {"additionalProperties", schemaOf<typename T::mapped_type>()}};
    } else {
        return recordSchema<T>();
    }
}

/// Only its text tells a map in JSON from a document.
bool opensAsDocument(const QString& path, const QByteArray& text) {
    const QString suffix = QFileInfo(path).suffix().toLower();
    return suffix == "json" ? !isMapJson(text) : !importSuffixes().contains(suffix);
}

/// Counts only the rows that stay plain, so that a text that cannot fit is not made at all.
bool mightFit(const Document& document, Packing packing) {
    qsizetype length = 0;
    for (const Scenario& scenario : document.scenarios) {
        length += packing.symbols ? 0 : lengthOf(scenario.map.rows);
        for (const TileLayer& layer : scenario.map.art.layers)
            length += packing.tiles ? 0 : lengthOf(layer.rows);
    }
    return length <= limits::fileBytes;
}

QByteArray fittingText(const Document& document) {
    records::FileRecord record = records::toRecord(document);
    std::string out;
    for (const Packing packing : {Packing(), Packing{.tiles = true}, Packing{.tiles = true, .symbols = true}}) {
        if (!mightFit(document, packing))
            continue;
        out.clear();
        print(out, toJson(record, packing), {}, 0, false);
        out += '\n';
        if (out.size() <= limits::fileBytes)
            return QByteArray::fromStdString(out);
    }
    throw Error(Tr::tr("It takes %1 MiB, and the limit for a file is %2 MiB. Remove a large map, layer or image.")
                    .arg((out.size() >> 20) + 1)
                    .arg(limits::fileBytes >> 20));
}

} // namespace

QByteArray writeDocument(const Document& document) {
    try {
        QByteArray text = fittingText(document);
        checkWritten(text);
        return text;
    } catch (const Error& error) {
        throw Error(Tr::tr("The document is not written, as it could not be opened again. %1").arg(error.cause));
    }
}

QByteArray writeDocumentFor(const QString& path, const Document& document) {
    return inFile(path, [&] {
        QByteArray text = writeDocument(document);
        if (!opensAsDocument(path, text))
            throw Error(Tr::tr("A file with this ending is opened as another format. Let its name end in .%1.")
                            .arg(documentSuffix));
        return text;
    });
}

QByteArray documentSchema() {
    Ordered schema{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "Sandtable document"}};
    schema.update(recordSchema<records::FileRecord>());
    schema["definitions"]["state"] = recordSchema<records::StateRecord>();
    return QByteArray::fromStdString(schema.dump(1) + '\n');
}

} // namespace sandtable
