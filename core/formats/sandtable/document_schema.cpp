#include "formats/sandtable/document_file.h"
#include "formats/sandtable/json_number.h"
#include "formats/sandtable/records.h"

namespace sandtable {
namespace {

using Ordered = nlohmann::ordered_json;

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
        schema["properties"][key].update({{"minimum", numberJson(low)}, {"maximum", numberJson(high)}});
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
        Ordered words = Ordered::array();
        for (const QString& word : keywordsOf<T>())
            words.push_back(word.toStdString());
        return {{"enum", words}};
    } else if constexpr (records::List<T> || records::ListInMachine<T>) {
        return {{"type", "array"}, {"items", schemaOf<typename T::value_type>()}};
    } else if constexpr (records::Dictionary<T>) {
        return {{"type", "object"}, {"additionalProperties", schemaOf<typename T::mapped_type>()}};
    } else {
        return recordSchema<T>();
    }
}

} // namespace

QByteArray documentSchema() {
    Ordered schema{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "Sandtable document"}};
    schema.update(recordSchema<records::FileRecord>());
    schema["definitions"]["state"] = recordSchema<records::StateRecord>();
    return QByteArray::fromStdString(schema.dump(1) + '\n');
}

} // namespace sandtable
