#pragma once

#include <QStringList>

namespace sandtable::design {

/// A piece of a page. Text becomes one only by being escaped, so nothing that a designer wrote can become markup.
class Html {
public:
    Html() = default;
    Html(const QString& text);
    Html(int number) : m_markup(QString::number(number)) {}
    /// For what the program itself has written.
    static Html trusted(QString markup);

    const QString& markup() const { return m_markup; }
    bool isEmpty() const { return m_markup.isEmpty(); }
    Html& operator+=(const Html& more);
    friend Html operator+(Html first, const Html& second) { return first += second; }

private:
    QString m_markup;
};

/// Those without a value are left out.
using Attributes = std::vector<std::pair<const char*, QString>>;

Html element(const char* name, const Attributes& attributes, const Html& content);
Html element(const char* name, const Html& content);
/// One that has no end tag, such as `meta`, or an empty one of SVG.
Html voidElement(const char* name, const Attributes& attributes);
/// An element with a class; nothing if there is no content.
Html styled(const char* name, const QString& classes, const Html& content);
Html codeOf(const QString& source);
Html linkTo(const QString& anchor, const Html& content);
/// A designer's note, with its line breaks; nothing if it is empty.
Html noteOf(const QString& note);

/// The text with the values in place of %1 to %9. They are not looked into.
Html fill(const QString& text, const QList<Html>& values);
/// Of those that are not empty, as is the next.
Html joined(const QList<Html>& parts, const QString& separator = " ");
/// "a, b and c"
Html listed(QList<Html> parts);
/// `name` is "ul" or "ol". Nothing without items.
Html listOf(const char* name, const QList<Html>& items, const QString& classes = {});

/// The first cell of a row is its heading. Columns without any content are left out, and so is a table without rows.
Html tableOf(const QStringList& headings, const QList<QList<Html>>& rows);

/// For a coordinate: to a tenth.
QString svgNumber(double number);

} // namespace sandtable::design
