#include "formats/tables/markdown_tables.h"

#include "base/text.h"
#include "formats/patterns.h"

#include <QRegularExpression>

namespace sandtable {
namespace {

/// The line under a table's headings, or a border as Org mode and plain text draw it.
bool isRule(const QString& line) {
    const auto draws = [](QChar character) { return QStringView(u"|+-=: \t").contains(character); };
    return std::ranges::all_of(line, draws) &&
           (line.contains('|') ? line.contains('-') : line.startsWith("+-") || line.startsWith("+="));
}

/// A row of empty cells may be written with dashes too, but only the second row of a table can be its rule.
bool isRuleAfter(const QString& line, const QString& previous, const QString& beforePrevious) {
    return isRule(line) && (line.contains("--") || !previous.contains('|') || !beforePrevious.contains('|'));
}

QString entityText(const QRegularExpressionMatch& entity) {
    static const QHash<QString, QString> named{{"lt", "<"},   {"gt", ">"},   {"amp", "&"},   {"quot", "\""},
                                               {"nbsp", " "}, {"vert", "|"}, {"rarr", "→"},  {"le", "≤"},
                                               {"ge", "≥"},   {"ne", "≠"},   {"ndash", "–"}, {"mdash", "—"}};
    const char32_t code = entity.captured("code").toUInt();
    return code == 0 ? named.value(entity.captured("entity"), entity.captured()) : QString::fromUcs4(&code, 1);
}

QString withoutMarks(const QString& text, int depth = 0) {
    // A mark within a word or between spaces is part of a name or a product. The bounds keep the search linear.
    static const QRegularExpression marked = anyCasePattern(
        QStringList{R"(\\(?<literal>[!-/:-@\[-`{-~]))", R"((?<ticks>`{1,3})(?<span>[^`]++)\k<ticks>)",
                    R"((?<![\w*])(?<mark>\*{1,3}|_{1,3}|\$)(?<inner>[^\s*].{0,300}?)(?<![\s\\])\k<mark>(?![\w*]))",
                    R"(\[(?<link>[^\[\]]{1,300})\]\([^\s()]{1,300}\))", R"((?<break><br ?/?>))",
                    R"(</?(?:b|i|u|em|strong|code|kbd|tt|sub|sup|small|span(?: [^<>]{1,300})?)>)",
                    R"(&(?:#(?<code>\d{1,5})|(?<entity>[a-z]{2,5}));)"}
            .join('|'));
    constexpr int deepest = 3;
    return withEachReplaced(text, marked, [&](const QRegularExpressionMatch& match) {
        if (match.captured().startsWith('&'))
            return entityText(match);
        if (match.hasCaptured("break"))
            return QString('\n');
        if (const QString inner = match.captured("inner") + match.captured("link"); !inner.isEmpty())
            return depth < deepest ? withoutMarks(inner, depth + 1) : inner;
        return match.captured("literal") + match.captured("span");
    });
}

Row markdownRow(QString line, int number) {
    static const QRegularExpression cellText(R"(((?:\\\||`[^`]*+`|[^|])*+)(?:\||$))");
    if (line.startsWith('|'))
        line.remove(0, 1);
    Row row{.line = number};
    for (const QRegularExpressionMatch& match : cellText.globalMatch(line))
        if (match.capturedLength() > 0)
            row.cells << withoutMarks(match.captured(1).replace("\\|", "|")).trimmed();
    return row;
}

} // namespace

void MarkdownTables::add(const QString& line) {
    QString next = line.trimmed();
    if (!m_line.isEmpty() && !isRuleAfter(m_line, m_previous, m_beforePrevious))
        read(next);
    m_beforePrevious = std::exchange(m_previous, std::exchange(m_line, std::move(next)));
    ++m_number;
}

void MarkdownTables::read(const QString& next) {
    const bool followsRow = !m_previous.isEmpty();
    const bool heads = m_line.contains('|') && isRuleAfter(next, m_line, m_previous) && !(m_isOpen && followsRow);
    const bool opensText = m_number == 1 && m_line.startsWith('|') && m_line.endsWith('|') && m_line.count('|') > 2;
    m_hasFound = m_hasFound || heads || opensText;
    if ((heads || opensText) && m_onTable)
        m_onTable(m_title);
    m_isOpen = heads || opensText || (m_isOpen && (m_line.startsWith('|') || (followsRow && m_line.contains('|'))));
    if (m_isOpen && m_onRow)
        m_onRow(markdownRow(m_line, m_number));
    else if (!m_isOpen && m_onTable && m_line.startsWith('#'))
        m_title = withoutMarks(m_line.section(' ', 1)).simplified();
}

bool hasMarkdownTable(const QString& text) {
    MarkdownTables tables;
    for (const QString& line : text.split('\n'))
        tables.add(line);
    tables.finish();
    return tables.hasFound();
}

} // namespace sandtable
