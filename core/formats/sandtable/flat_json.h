#pragma once

#include <QByteArray>

#include <iterator>
#include <string_view>
#include <vector>

namespace sandtable {

/// A value of a FlatJson. What is inside it follows it there, so it is used only by reference.
class JsonValue {
public:
    enum class Kind { Null, Truth, Number, Text, List, Object };

    /// Through the values of a list or an object.
    class Iterator {
    public:
        Iterator(const JsonValue* at, bool hasKeys) : m_at(at), m_hasKeys(hasKeys) {}

        const JsonValue& operator*() const { return m_at[m_hasKeys ? 1 : 0]; }
        void operator++() { m_at = (**this).after(); }
        bool operator==(const Iterator&) const = default;

    private:
        const JsonValue* m_at;
        bool m_hasKeys;
    };

    bool is(Kind kind) const { return m_kind == kind; }
    bool isPrimitive() const { return !is(Kind::List) && !is(Kind::Object); }
    bool truth() const { return m_number != 0; }
    double number() const { return m_number; }
    /// In UTF-8, as is the next.
    std::string_view text() const { return {m_text, static_cast<std::size_t>(m_length)}; }
    /// Only for a value that stands in an object.
    std::string_view key() const { return std::prev(this)->text(); }

    Iterator begin() const { return {std::next(this), is(Kind::Object)}; }
    Iterator end() const { return {after(), is(Kind::Object)}; }
    // These two go through all that it holds.
    int count() const;
    /// Null also if this is no object.
    const JsonValue* find(std::string_view key) const;

private:
    friend class FlatJson;

    const JsonValue* after() const { return std::next(this, isPrimitive() ? 1 : 1 + m_length); }

    Kind m_kind = Kind::Null;
    int m_length = 0; ///< The bytes of a text, or all the keys and values inside a list or object.
    union {
        double m_number = 0;
        const char* m_text;
    };
};

/// A parsed text as one array of its keys and values, in their order. That takes a fraction of the memory of
/// nlohmann's tree. simdjson has the same form, but refuses whole numbers of more than 64 bits.
class FlatJson {
public:
    /// With room for all that this text can hold, so that nothing is ever moved.
    explicit FlatJson(const QByteArray& utf8);
    FlatJson(FlatJson&&) = default;

    const JsonValue& root() const { return m_values.front(); }

    void addNull() { add(JsonValue::Kind::Null); }
    void addTruth(bool truth) { add(JsonValue::Kind::Truth).m_number = truth ? 1 : 0; }
    void addNumber(double number) { add(JsonValue::Kind::Number).m_number = number; }
    /// Also a key.
    void addText(std::string_view text);
    void open(JsonValue::Kind kind) { m_open.push_back(&add(kind)); }
    void close();

private:
    JsonValue& add(JsonValue::Kind kind);

    std::vector<JsonValue> m_values;
    std::vector<char> m_texts;
    std::vector<JsonValue*> m_open;
};

} // namespace sandtable
