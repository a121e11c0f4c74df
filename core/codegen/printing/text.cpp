#include "codegen/printing/text.h"

#include "base/text.h"

#include <QRegularExpression>

namespace sandtable::codegen {
namespace {

QStringList wrapped(const QString& line) {
    constexpr int width = 117;
    if (line.size() <= width)
        return {line};
    const QString hanging = line.startsWith(' ') ? "      " : "";
    QStringList lines{QString()};
    for (const QString& word : line.split(' ')) {
        if (!lines.last().trimmed().isEmpty() && lines.last().size() + word.size() > width)
            lines << hanging;
        lines.last() += word + ' ';
    }
    return lines;
}

} // namespace

QString filled(const QString& pattern, const QHash<QString, QString>& values) {
    static const QRegularExpression placeholder(R"(^( *)\$([\w()]+)\$\n|\$([\w()]+)\$)",
                                                QRegularExpression::MultilineOption);
    return withEachReplaced(pattern, placeholder, [&](const QRegularExpressionMatch& match) {
        return match.capturedLength(3) > 0 ? values.value(match.captured(3))
                                           : indented(values.value(match.captured(2)), match.captured(1));
    });
}

QString numbered(const QString& pattern, const QStringList& parts) {
    QHash<QString, QString> values;
    for (int index = 0; index < parts.size(); ++index)
        values.insert(QString::number(index + 1), parts[index]);
    return filled(pattern, values);
}

QStringList linesOf(const QString& text) {
    QStringList lines = text.split('\n');
    if (lines.last().isEmpty())
        lines.removeLast();
    return lines;
}

QString indented(const QString& lines, const QString& indent) {
    QString result;
    result.reserve(lines.size() + (lines.count('\n') + 1) * indent.size() + 1);
    for (QStringView rest = lines; !rest.isEmpty();) {
        const QStringView line = rest.left(rest.indexOf('\n'));
        if (!line.isEmpty())
            result.append(indent).append(line);
        result += '\n';
        rest = rest.mid(line.size() + 1);
    }
    return result;
}

QString quotedUtf16(const QString& text, bool keepsSurrogates) {
    QString result = "\"";
    for (const QChar character : text) {
        if (character == '"' || character == '\\')
            result += QString('\\') + character;
        else if (character == '\n')
            result += "\\n";
        else if (character == ' ' || (character.isPrint() && !character.isSpace()) ||
                 (keepsSurrogates && character.isSurrogate()))
            result += character;
        else
            result += QString("\\u%1").arg(int{character.unicode()}, 4, 16, QChar('0'));
    }
    return result + '"';
}

QString quotedUtf8(const QString& text, int radix, Letters letters, QStringView escaped) {
    QString result = "\"";
    for (const char32_t point : text.toUcs4()) {
        const QString character = QString::fromUcs4(&point, 1);
        const bool isPlain = QChar::isPrint(point) && (point == ' ' || !QChar::isSpace(point)) &&
                             (point < 128 || letters == Letters::AnyScript) && !escaped.contains(character);
        if (point == '"' || point == '\\')
            result += '\\' + character;
        else if (isPlain)
            result += character;
        else
            for (const char byte : character.toUtf8())
                result += QString("\\%1").arg(static_cast<uchar>(byte), 3, radix, QChar('0'));
    }
    return result + '"';
}

QString floatText(double number) {
    const QString digits = numberText(number);
    return digits.contains('.') || digits.contains('e') ? digits : digits + ".0";
}

QStringList commentLines(const QString& text) {
    static const QRegularExpression lineBreak(R"(\r\n|[\n\r\x{b}\x{c}\x{85}\x{2028}\x{2029}])");
    static const QRegularExpression invisible(R"([\p{Cc}\p{Cf}])");
    static const QRegularExpression trailingSpace(R"(\s+$)", QRegularExpression::UseUnicodePropertiesOption);
    QStringList lines;
    for (QString line : text.trimmed().isEmpty() ? QStringList() : text.split(lineBreak))
        for (QString part : wrapped(line.replace(invisible, " ")))
            lines << part.remove(trailingSpace);
    return lines;
}

QString listCode(const QString& open, const QStringList& items, const QString& close) {
    constexpr int widest = 90;
    const QString line = items.join(", ");
    if (items.isEmpty())
        return open.trimmed() + close.trimmed();
    if (line.size() <= widest && !line.contains('\n'))
        return open + line + close;
    return open.trimmed() + '\n' + indented(items.join(",\n") + ',') + close.trimmed();
}

} // namespace sandtable::codegen
