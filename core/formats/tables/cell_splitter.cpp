#include "formats/tables/cell_splitter.h"

#include <QRegularExpression>

#include <csv.h>

namespace sandtable {
namespace {

void deleteParser(csv_parser* parser) {
    csv_free(parser);
    delete parser;
}

/// A cell that begins with a quote is one of these, in this order. Only the first two look past the next line.
QRegularExpression quotedCell(char separator, bool isLast) {
    QStringList kinds{
        R"("(?:[^"]++|"")*+" *(?=%1|$))",                  // quoted as it should be
        R"("[^"\n]*[(=, ]"[^\n]{0,1000}?[^"]" *(?=%1|$))", // quoted, but the quotes inside are not doubled
        R"((?<stray>"[^"\n]*+"[^%1\n]*+))",                // not quoted, but beginning with a quotation
        R"((?<open>"))"};
    if (!isLast)
        kinds.prepend(R"("(?:[^"]++|"")*+\z)"); // not closed yet
    return QRegularExpression(
        QString("(?<=^|%1) *+(?:" + kinds.join('|') + ')').arg(QRegularExpression::escape(QString(separator))),
        QRegularExpression::MultilineOption);
}

} // namespace

CellSplitter::CellSplitter(char separator, OnCell onCell, OnRow onRow)
    : m_separator(separator), m_onCell(std::move(onCell)), m_onRow(std::move(onRow)),
      m_parser(new csv_parser{}, deleteParser) {
    csv_init(m_parser.get(), CSV_REPALL_NL);
    csv_set_delim(m_parser.get(), separator);
    csv_set_space_func(m_parser.get(), [](unsigned char byte) { return byte == ' ' ? 1 : 0; });
}

void CellSplitter::add(const QString& line) {
    constexpr qsizetype batch = 1 << 15;
    if (m_ignoresRest)
        return;
    if (std::exchange(m_hasBegun, true))
        m_waiting += '\n';
    m_waiting += line;
    if (m_waiting.size() < m_enough + batch)
        return;
    parse(takeSettled(false).toUtf8());
    // So that a very long cell is not looked at again and again.
    m_enough = 2 * m_waiting.size();
}

void CellSplitter::finish() {
    parse(takeSettled(true).toUtf8() + '\n');
    // Every line was ended, so whatever is still unfinished is inside quotes.
    csv_fini(
        m_parser.get(), [](void*, std::size_t, void* self) { static_cast<CellSplitter*>(self)->m_hasOpenQuote = true; },
        nullptr, this);
}

/// The start of what is waiting, as far as later lines cannot change its meaning.
///
/// After a quote that closes in the middle of a cell, as in `"Jump" pressed`, libcsv would read on through separators
/// and rows. Such a cell is quoted properly here, so that it stays as it was typed.
QString CellSplitter::takeSettled(bool isLast) {
    const QString text = std::exchange(m_waiting, {});
    qsizetype end = isLast ? text.size() : text.lastIndexOf('\n') + 1;
    QString settled;
    qsizetype copied = 0;
    QRegularExpressionMatchIterator matches;
    if (text.contains('"'))
        matches = quotedCell(m_separator, isLast).globalMatch(text);
    while (matches.hasNext()) {
        const QRegularExpressionMatch match = matches.next();
        if (match.capturedEnd() > end) {
            end = std::min(end, match.capturedStart());
            break;
        }
        if (match.hasCaptured("open")) {
            m_ignoresRest = true;
            return settled + text.mid(copied, match.capturedEnd() - copied);
        }
        if (!match.hasCaptured("stray"))
            continue;
        settled +=
            text.mid(copied, match.capturedStart() - copied) + '"' + match.captured("stray").replace('"', "\"\"") + '"';
        copied = match.capturedEnd();
        ++m_strayQuotes;
    }
    m_waiting = text.mid(end);
    return settled + text.mid(copied, end - copied);
}

void CellSplitter::parse(const QByteArray& utf8) {
    const auto onCell = [](void* data, std::size_t size, void* self) {
        static_cast<CellSplitter*>(self)->m_onCell({static_cast<const char*>(data), static_cast<qsizetype>(size)});
    };
    const auto onRow = [](int /*terminator*/, void* self) {
        CellSplitter& splitter = *static_cast<CellSplitter*>(self);
        splitter.m_onRow(std::exchange(splitter.m_rowLine, splitter.m_line + 1));
    };
    for (qsizetype start = 0; start < utf8.size();) {
        const qsizetype lineEnd = utf8.indexOf('\n', start);
        const qsizetype end = lineEnd < 0 ? utf8.size() : lineEnd + 1;
        csv_parse(m_parser.get(), utf8.data() + start, end - start, onCell, onRow, this);
        m_line += lineEnd < 0 ? 0 : 1;
        start = end;
    }
}

} // namespace sandtable
