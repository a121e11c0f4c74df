#pragma once

#include "base/time.h"
#include "expr/syntax.h"
#include "model/literal.h"

#include <QHash>

#include <bit>

namespace sandtable::engine {

/// Eight bytes without a tag: expressions are statically typed, so the reader knows what they hold. All zero is
/// false, 0, the empty text and the missing unit. Only the host looks inside positions, units, armies and groups.
struct Value {
    std::uint64_t bits = 0;

    static Value ofNumber(double number) { return {std::bit_cast<std::uint64_t>(number)}; }
    static Value ofTruth(bool truth) { return {truth ? 1U : 0U}; }
    static Value ofIndex(std::int64_t index) { return {static_cast<std::uint64_t>(index)}; }

    double number() const { return std::bit_cast<double>(bits); }
    bool truth() const { return bits != 0; }
    int index() const { return static_cast<int>(bits); }
    Milliseconds time() const { return static_cast<Milliseconds>(bits); }

    bool operator==(const Value&) const = default;
};

/// Texts and enum values are numbered before a run, so that a think never handles a string.
class Texts {
public:
    Texts() { intern({}); }

    int intern(const QString& text) {
        const int known = find(text);
        if (known >= 0)
            return known;
        m_texts << text;
        return m_numbers[text] = count() - 1;
    }
    int find(const QString& text) const { return m_numbers.value(text, -1); }
    int count() const { return static_cast<int>(m_texts.size()); }
    const QString& operator[](int number) const { return m_texts[number]; }

private:
    QStringList m_texts;
    QHash<QString, int> m_numbers;
};

/// Whether only the host knows what values of this type mean.
inline bool isOpaque(expr::Type type) {
    return expr::isWorldThing(type.base);
}

/// For the types that are not opaque.
inline Value plainValue(const Literal& literal, Texts& texts) {
    if (const auto* truth = std::get_if<bool>(&literal))
        return Value::ofTruth(*truth);
    if (const auto* number = std::get_if<double>(&literal))
        return Value::ofNumber(*number);
    const auto* text = std::get_if<QString>(&literal);
    return text ? Value::ofIndex(texts.intern(*text)) : Value();
}

inline Literal plainLiteral(Value value, expr::Type type, const Texts& texts) {
    if (type == expr::Base::Bool)
        return value.truth();
    if (type == expr::Base::Number)
        return value.number();
    return texts[value.index()];
}

} // namespace sandtable::engine
