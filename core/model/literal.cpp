#include "model/literal.h"

#include "base/text.h"
#include "model/bounds.h"

#include <QRegularExpression>

#include <cmath>

namespace sandtable {
namespace {

std::optional<Literal> parseTruth(const QString& text) {
    // Spreadsheets write their truth values in the user's language.
    static const QStringList yes{"true", "1", "yes", "wahr", "vrai", "verdadero", "истина"};
    static const QStringList no{"false", "0", "no", "falsch", "faux", "falso", "ложь"};
    if (yes.contains(text, Qt::CaseInsensitive))
        return true;
    if (no.contains(text, Qt::CaseInsensitive))
        return false;
    return std::nullopt;
}

Literal parsePosition(const QString& text) {
    static const QRegularExpression pair(R"(^[\[(]?\s*(-?[\d.]+)\s*[,; ]\s*(-?[\d.]+)\s*[\])]?$)");
    const QRegularExpressionMatch match = pair.match(text);
    const std::optional<double> x = parseNumber(match.captured(1));
    const std::optional<double> y = parseNumber(match.captured(2));
    if (x && y && std::max(std::abs(*x), std::abs(*y)) <= largestCoordinate)
        return QPointF(*x, *y);
    return text;
}

} // namespace

QString literalText(const Literal& literal) {
    if (const auto* truth = std::get_if<bool>(&literal))
        return *truth ? "true" : "false";
    if (const auto* number = std::get_if<double>(&literal))
        return numberText(*number);
    if (const auto* text = std::get_if<QString>(&literal))
        return *text;
    if (const auto* point = std::get_if<QPointF>(&literal))
        return numberText(point->x()) + ", " + numberText(point->y());
    return {};
}

std::optional<Literal> parseLiteral(const QString& text, expr::Base type) {
    const QString trimmed = text.trimmed();
    if (trimmed.isEmpty())
        return Literal();
    if (type == expr::Base::Bool)
        return parseTruth(trimmed);
    if (type == expr::Base::Number) {
        const std::optional<double> number = parseNumber(trimmed);
        return number ? std::optional<Literal>(*number) : std::nullopt;
    }
    if (type == expr::Base::Position)
        return parsePosition(trimmed);
    return type == expr::Base::Text ? text : trimmed;
}

std::optional<double> parseNumber(const QString& text) {
    static const QRegularExpression grouped(R"(^[-+]?[1-9]\d{0,2},\d{3}$)");
    QString plain = text.trimmed().replace(u'−', '-');
    if (plain.contains(',') && grouped.match(plain).hasMatch())
        return std::nullopt;
    bool isNumber = false;
    const double number = plain.replace(',', '.').toDouble(&isNumber);
    return isNumber && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

} // namespace sandtable
