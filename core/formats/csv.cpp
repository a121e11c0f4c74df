#include "formats/csv.h"

#include "base/error.h"
#include "base/tr.h"

#include <QRegularExpression>
#include <QScopeGuard>

#include <csv.h>

namespace sandtable {
namespace {

bool looksLikeFormula(QStringView cell) {
    while (cell.startsWith('\''))
        cell = cell.mid(1);
    bool isNumber = false;
    isNumber = std::isfinite(cell.toDouble(&isNumber)) && isNumber;
    return !cell.isEmpty() && QStringView(u"=+-@\t\r").contains(cell.front()) && !isNumber;
}

struct Split {
    std::vector<Row> rows;
    Row current;
    int line = 1;
    bool hasOpenQuote = false;

    static void onCell(void* data, std::size_t size, void* self) {
        QString cell = QString::fromUtf8(static_cast<const char*>(data), static_cast<qsizetype>(size)).trimmed();
        if (cell.startsWith('\'') && looksLikeFormula(cell))
            cell.remove(0, 1);
        static_cast<Split*>(self)->current.cells << cell;
    }

    static void onRow(int /*terminator*/, void* self) {
        Split& split = *static_cast<Split*>(self);
        split.rows.push_back(std::exchange(split.current, {.line = split.line + 1}));
    }
};

Split splitAt(char separator, const QList<QByteArray>& lines) {
    Split split{.current = {.line = 1}};
    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL);
    const auto release = qScopeGuard([&] { csv_free(&parser); });
    csv_set_delim(&parser, separator);
    csv_set_space_func(&parser, [](unsigned char byte) { return byte == ' ' ? 1 : 0; });
    for (const QByteArray& line : lines) {
        const QByteArray whole = line + '\n';
        csv_parse(&parser, whole.data(), whole.size(), Split::onCell, Split::onRow, &split);
        ++split.line;
    }
    // Every line was ended, so whatever is still unfinished is inside quotes.
    csv_fini(
        &parser, [](void*, std::size_t, void* self) { static_cast<Split*>(self)->hasOpenQuote = true; }, nullptr,
        &split);
    return split;
}

/// How many rows agree on a number of cells, if that is more than one.
qsizetype agreement(const Split& split) {
    QHash<qsizetype, qsizetype> rowsByWidth;
    qsizetype most = 0;
    for (const Row& row : split.rows)
        if (row.cells.size() > 1)
            most = std::max(most, ++rowsByWidth[row.cells.size()]);
    return most;
}

/// A table as wikis and READMEs hold it, known by the rule under its headings.
bool isMarkdownRule(const QString& line) {
    static const QRegularExpression rule(R"(^\s*\|?(\s*:?-{3,}:?\s*\|)+(\s*:?-{3,}:?)?\s*$)");
    return line.size() < 1000 && rule.match(line).hasMatch();
}

std::vector<Row> markdownRows(const QStringList& lines) {
    static const QRegularExpression cellText(R"(((?:\\\||`[^`]*+`|[^|])*+)(?:\||$))");
    std::vector<Row> rows;
    for (int index = 0; index < lines.size(); ++index) {
        QString line = lines[index].trimmed();
        if (isMarkdownRule(line))
            continue;
        if (line.startsWith('|'))
            line.remove(0, 1);
        Row& row = rows.emplace_back(Row{.line = index + 1});
        for (const QRegularExpressionMatch& match : cellText.globalMatch(line))
            if (match.capturedLength() > 0)
                row.cells << match.captured(1).replace("\\|", "|").remove('`').trimmed();
    }
    return rows;
}

} // namespace

std::vector<Row> readRows(const QString& text) {
    QString plain = text;
    plain.replace("\r\n", "\n").replace('\r', '\n').replace(QChar::Nbsp, ' ').replace(QChar(0x202f), ' ');
    static const QRegularExpression codeFence("\\A```\\w*$|\n```\\s*\\z", QRegularExpression::MultilineOption);
    plain.remove(codeFence);
    if (plain.endsWith('\n'))
        plain.chop(1);
    if (plain.contains("---") && std::ranges::any_of(plain.split('\n'), isMarkdownRule))
        return markdownRows(plain.split('\n'));
    QList<QByteArray> lines = plain.toUtf8().split('\n');
    QByteArray separators = "\t;,";
    if (lines.first().startsWith("sep=") && lines.first().size() == 5)
        separators = std::exchange(lines.first(), {}).right(1);

    // Commas also stand inside conditions and numbers, so they separate only when nothing else does as well.
    Split best;
    qsizetype bestAgreement = -1;
    for (const char separator : std::as_const(separators)) {
        Split split = splitAt(separator, lines);
        if (const qsizetype score = agreement(split); score > bestAgreement) {
            bestAgreement = score;
            best = std::move(split);
        }
    }
    if (best.hasOpenQuote)
        throw Error(Tr::tr("A quote that opens in this row is never closed."), best.current.line);
    return best.rows;
}

QString writeRows(const QList<QStringList>& rows, char separator) {
    static const QRegularExpression needsQuotes("[\",;\t\r\n]");
    QString text;
    for (QStringList row : rows) {
        for (QString& cell : row) {
            if (looksLikeFormula(cell))
                cell.prepend('\'');
            if (cell.contains(needsQuotes))
                cell = '"' + cell.replace('"', "\"\"") + '"';
        }
        text += row.join(separator) + '\n';
    }
    return text;
}

} // namespace sandtable
