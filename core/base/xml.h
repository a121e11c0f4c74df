#pragma once

#include <QXmlStreamReader>

namespace sandtable {

/// With a space for each character that XML 1.0 has no way to write, such as most control characters.
QString xmlText(QString text);

/// Walks the elements of a user's file. Throws Error, with the line, for invalid XML and for declarations that let a
/// small file stand for a huge one.
class XmlReader : private QXmlStreamReader {
public:
    /// Stands on the outermost element.
    explicit XmlReader(const QByteArray& bytes);

    /// Goes to the open element's next child, adding the text on the way to `text`. False at that element's end.
    bool nextChild(QString* text = nullptr);
    /// Goes to the open element's end.
    void skipChildren();
    /// Checks what follows the outermost element.
    void finish();

    int line() const { return static_cast<int>(lineNumber()); }
    using QXmlStreamReader::attributes;
    using QXmlStreamReader::name;
    using QXmlStreamReader::namespaceUri;
    using QXmlStreamReader::prefix;

private:
    TokenType next();
};

} // namespace sandtable
