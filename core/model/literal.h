#pragma once

#include "expr/syntax.h"

#include <QPointF>
#include <QString>

#include <optional>
#include <variant>

namespace sandtable {

/// A value as a document holds it. Text also stands for an enum's value, or names a place, unit or army.
/// Nothing means the type's default.
using Literal = std::variant<std::monostate, bool, double, QString, QPointF>;

inline bool isUnset(const Literal& literal) {
    return std::holds_alternative<std::monostate>(literal);
}

/// As a person would type it into a cell.
QString literalText(const Literal& literal);

/// Reads what a person typed for a value of this type.
std::optional<Literal> parseLiteral(const QString& text, expr::Base type);

/// A decimal comma is taken as a point, unless it could be a thousands separator, as in "1,234".
std::optional<double> parseNumber(const QString& text);

} // namespace sandtable
