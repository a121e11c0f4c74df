#include "formats/mermaid/mermaid_chart.h"

#include "base/text.h"

#include <QHash>
#include <QRegularExpression>

namespace sandtable::mermaid {
namespace {

const QHash<QString, QChar>& namedEntities() {
    static const QHash<QString, QChar> entities{{"lt", '<'},    {"gt", '>'},    {"amp", '&'},  {"quot", '"'},
                                                {"apos", '\''}, {"colon", ':'}, {"semi", ';'}, {"nbsp", ' '}};
    return entities;
}

} // namespace

QString escaped(const QString& text) {
    // Signs of Mermaid, HTML and Markdown; words that Mermaid acts on anywhere in a line; and our own keywords.
    static const QRegularExpression special(
        R"([\x00-\x1f\x7f-\xa0\x{2028}\x{2029}"#$%&*:;<>\[\]\\`{}~/]|^\s|\s\z|(?<![^\W_])_|_(?![^\W_]))"
        R"(|(?i:d(?=irection\s))|s(?=tyle)|c(?=lassDef))"
        R"(|(?<!\S)(?=(?:on|after|every|when|for)(?!\S)|\((?:cooldown|restart|reaction|next step)).)",
        QRegularExpression::UseUnicodePropertiesOption);
    return withEachReplaced(text, special, [](const QRegularExpressionMatch& match) {
        const QChar character = match.captured().front();
        if (character == '\n')
            return QString("<br>");
        const bool isNamed = QStringView(u"<>&\"").contains(character);
        return '#' + (isNamed ? namedEntities().key(character) : QString::number(character.unicode())) + ';';
    });
}

QString shown(const QString& label) {
    static const QRegularExpression markup(R"((?i:<br\s*/?>)|\\n|(?:&#|[#&])(\w+);)");
    return withEachReplaced(label, markup, [](const QRegularExpressionMatch& match) {
        const QString name = match.captured(1);
        if (name.isEmpty())
            return QString("\n");
        bool isNumber = false;
        const char32_t code = name.toUInt(&isNumber);
        if (isNumber && code <= QChar::LastValidCodePoint && !QChar::isSurrogate(code))
            return QString::fromUcs4(&code, 1);
        return namedEntities().contains(name) ? QString(namedEntities()[name]) : match.captured();
    });
}

} // namespace sandtable::mermaid
