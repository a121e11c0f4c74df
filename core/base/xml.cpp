#include "base/xml.h"

#include "base/error.h"
#include "base/tr.h"

#include <algorithm>

namespace sandtable {

QString xmlText(QString text) {
    for (qsizetype at = 0; at < text.size(); ++at) {
        const QChar character = text.at(at);
        if (character.isHighSurrogate() && at + 1 < text.size() && text.at(at + 1).isLowSurrogate())
            ++at;
        else if (character.isSurrogate() || character.unicode() >= 0xfffe ||
                 (character < u' ' && !QStringView(u"\t\n\r").contains(character)))
            text[at] = u' ';
    }
    return text;
}

XmlReader::XmlReader(const QByteArray& bytes) : QXmlStreamReader(bytes) {
    // Declarations can use entities too, and Qt expands those before it reports any of them.
    setEntityExpansionLimit(0);
    nextChild();
}

bool XmlReader::nextChild(QString* text) {
    while (!atEnd() && next() != EndElement) {
        if (isStartElement())
            return true;
        if (text && isCharacters())
            *text += QXmlStreamReader::text();
    }
    return false;
}

void XmlReader::skipChildren() {
    for (qsizetype depth = 1; depth > 0;)
        depth += nextChild() ? 1 : -1;
}

void XmlReader::finish() {
    while (!atEnd())
        next();
}

/// Qt limits the size of each entity, but not how often one is used.
QXmlStreamReader::TokenType XmlReader::next() {
    readNext();
    if (hasError())
        throw sandtable::Error(Tr::tr("This is not valid XML: %1").arg(errorString()), line());
    if (isDTD() && !entityDeclarations().isEmpty())
        throw sandtable::Error(
            Tr::tr("The file declares XML entities, which can expand without limit. Write them out."), line());
    if (isStartElement() && std::ranges::any_of(attributes(), &QXmlStreamAttribute::isDefault))
        throw sandtable::Error(
            Tr::tr("The file declares default attributes, which can expand without limit. Write them out."), line());
    return tokenType();
}

} // namespace sandtable
