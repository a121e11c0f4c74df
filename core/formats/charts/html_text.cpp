#include "formats/charts/html_text.h"

#include "base/text.h"

#include <QRegularExpression>

#include <libxml/HTMLparser.h>

namespace sandtable::chart {
namespace {

const htmlEntityDesc* lookUpEntity(const QString& name) {
    // libxml2 2.14 wants its parser used instead, but that knows other entities in each version.
    QT_IGNORE_DEPRECATIONS(return htmlEntityLookup(reinterpret_cast<const xmlChar*>(name.toUtf8().constData()));)
}

} // namespace

QString entityNamed(const QString& name) {
    bool isKnown = false;
    char32_t code = 0;
    if (name.startsWith('#')) {
        const bool isHex = name.startsWith("#x", Qt::CaseInsensitive);
        code = name.mid(isHex ? 2 : 1).toUInt(&isKnown, isHex ? 16 : 10);
    } else if (const htmlEntityDesc* entity = lookUpEntity(name)) {
        isKnown = true;
        code = entity->value;
    }
    return isKnown && code <= QChar::LastValidCodePoint && !QChar::isSurrogate(code) ? QString::fromUcs4(&code, 1)
                                                                                     : QString();
}

QString withEntitiesResolved(const QString& text) {
    static const QRegularExpression entity("&(#?\\w++);");
    return withEachReplaced(text, entity, [](const QRegularExpressionMatch& match) {
        const QString character = entityNamed(match.captured(1));
        return character.isEmpty() ? match.captured() : character;
    });
}

QString withoutTags(QString html) {
    constexpr auto anyCase = QRegularExpression::CaseInsensitiveOption;
    static const QRegularExpression lineEnd(R"(</?(?:br|div|p|li|h\d)\b[^<>]*+>)", anyCase);
    static const QRegularExpression sectionEnd(R"(<(?:/tr|hr)\b[^<>]*+>)", anyCase);
    static const QRegularExpression cellEnd(R"(</td\s*>)", anyCase);
    static const QRegularExpression tag("<[a-z/!][^<>]*+>", anyCase);
    static const QRegularExpression overlined(R"(<(?|(o)|(\w++)\s[^<>]*?overline[^<>]*+)>([^<>]*+)</\1>)", anyCase);
    static const QRegularExpression struck(R"(<(s|strike|del)>[^<>]*+</\1>)", anyCase);
    html.replace(overlined, "not \\2").remove(struck);
    return html.replace(lineEnd, "\n").replace(sectionEnd, QChar(sectionBreak)).replace(cellEnd, " ").remove(tag);
}

} // namespace sandtable::chart
