#include "design_document/markup/html.h"

#include "base/text.h"
#include "base/tr.h"
#include "base/xml.h"

namespace sandtable::design {
namespace {

QString startTag(const char* name, const Attributes& attributes) {
    QString tag = QString("<") + name;
    for (const auto& [key, value] : attributes)
        if (!value.isEmpty())
            tag += ' ' + QString(key) + "=\"" + Html(value).markup() + '"';
    return tag;
}

} // namespace

Html::Html(const QString& text) : m_markup(xmlText(text).toHtmlEscaped()) {}

Html Html::trusted(QString markup) {
    Html html;
    html.m_markup = std::move(markup);
    return html;
}

Html& Html::operator+=(const Html& more) {
    m_markup += more.m_markup;
    return *this;
}

Html element(const char* name, const Attributes& attributes, const Html& content) {
    // Where white space cannot show, a line ends, so that version control can compare two pages.
    static const QStringList blocks{"p", "li", "tr", "g", "section", "article", "h2", "h3", "figure", "script"};
    return Html::trusted(startTag(name, attributes) + '>' + content.markup() + "</" + name +
                         (blocks.contains(QLatin1String(name)) ? ">\n" : ">"));
}

Html element(const char* name, const Html& content) {
    return element(name, {}, content);
}

Html voidElement(const char* name, const Attributes& attributes) {
    return Html::trusted(startTag(name, attributes) + "/>");
}

Html styled(const char* name, const QString& classes, const Html& content) {
    return content.isEmpty() ? Html() : element(name, {{"class", classes}}, content);
}

Html codeOf(const QString& source) {
    return styled("code", {}, source);
}

Html linkTo(const QString& anchor, const Html& content) {
    return element("a", {{"href", '#' + anchor}}, content);
}

Html noteOf(const QString& note) {
    return styled("p", "note", note.trimmed());
}

Html fill(const QString& text, const QList<Html>& values) {
    const QString pattern = Html(text).markup();
    QString filled;
    for (qsizetype at = 0; at < pattern.size(); ++at) {
        const int number = pattern[at] == '%' && at + 1 < pattern.size() ? pattern[at + 1].digitValue() : 0;
        if (number >= 1 && number <= values.size()) {
            filled += values[number - 1].markup();
            ++at;
        } else {
            filled += pattern[at];
        }
    }
    return Html::trusted(filled);
}

Html joined(const QList<Html>& parts, const QString& separator) {
    Html all;
    for (const Html& part : parts)
        if (!part.isEmpty())
            all += all.isEmpty() ? part : separator + part;
    return all;
}

Html listed(QList<Html> parts) {
    parts.removeIf([](const Html& part) { return part.isEmpty(); });
    if (parts.size() < 2)
        return parts.value(0);
    const Html last = parts.takeLast();
    return fill(Tr::tr("%1 and %2"), {joined(parts, ", "), last});
}

Html listOf(const char* name, const QList<Html>& items, const QString& classes) {
    Html content;
    for (const Html& item : items)
        content += styled("li", {}, item);
    return styled(name, classes, content);
}

Html tableOf(const QStringList& headings, const QList<QList<Html>>& rows) {
    if (rows.isEmpty())
        return {};
    QList<int> columns;
    Html head;
    for (int column = 0; column < headings.size(); ++column) {
        if (column > 0 && std::ranges::all_of(rows, [&](const auto& row) { return row.value(column).isEmpty(); }))
            continue;
        columns << column;
        head += element("th", {{"scope", "col"}}, headings[column]);
    }
    // Where such a table has no room, the style sheet lists each row's cells under their headings.
    const bool isWide = columns.size() > 3;
    const QString classes = columns.size() > 10 ? "table wide widest" : isWide ? "table wide" : "table";
    Html body;
    for (const QList<Html>& row : rows) {
        Html cells;
        for (const int column : std::as_const(columns))
            cells += column == 0
                         ? element("th", {{"scope", "row"}}, row[0])
                         : element("td", {{"data-heading", isWide ? headings[column] : QString()}}, row.value(column));
        body += element("tr", cells);
    }
    return styled("div", classes, element("table", element("thead", element("tr", head)) + element("tbody", body)));
}

QString svgNumber(double number) {
    return std::isfinite(number) ? numberText(std::round(number * 10) / 10 + 0.0) : "0";
}

} // namespace sandtable::design
