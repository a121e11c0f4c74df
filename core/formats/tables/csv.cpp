#include "formats/tables/csv.h"

#include "base/error.h"
#include "base/tr.h"
#include "formats/tables/cell_splitter.h"
#include "formats/tables/table_lines.h"

#include <QRegularExpression>

#include <deque>

namespace sandtable {
namespace {

bool looksLikeFormula(QStringView cell) {
    while (cell.startsWith('\''))
        cell = cell.mid(1);
    bool isNumber = false;
    isNumber = std::isfinite(cell.toDouble(&isNumber)) && isNumber;
    return !cell.isEmpty() && QStringView(u"=+-@\t\r").contains(cell.front()) && !isNumber;
}

/// How well one separator suits a table.
class SeparatorTrial {
public:
    explicit SeparatorTrial(char tried)
        : separator(tried), splitter(tried, [this](QByteArrayView) { ++m_cells; }, [this](int) { endRow(); }) {}

    std::pair<qsizetype, int> score() const { return {m_agreement, -splitter.strayQuotes()}; }

    const char separator;
    CellSplitter splitter;

private:
    void endRow() {
        if (const qsizetype width = std::exchange(m_cells, 0); width > 1)
            m_agreement = std::max(m_agreement, ++m_rowsByWidth[width]);
    }

    qsizetype m_cells = 0;
    QHash<qsizetype, qsizetype> m_rowsByWidth;
    qsizetype m_agreement = 0; ///< How many rows agree on a number of cells, if that is more than one.
};

/// Excel's first line "sep=;".
std::optional<char> announcedSeparator(const QString& firstLine) {
    const QByteArray bytes = firstLine.left(6).toUtf8();
    return bytes.startsWith("sep=") && bytes.size() == 5 ? std::optional(bytes.back()) : std::nullopt;
}

/// Nothing for Markdown. Throws Error.
std::optional<char> separatorOf(const Stream<QString>& lines) {
    MarkdownTables markdown;
    std::deque<SeparatorTrial> trials;
    lines([&](const QString& line) {
        markdown.add(line);
        const std::optional<char> announced = trials.empty() ? announcedSeparator(line) : std::nullopt;
        // Commas also stand inside conditions and numbers, so they separate only when nothing else does as well.
        if (trials.empty())
            for (const char separator : announced ? std::vector{*announced} : std::vector{'\t', ';', ','})
                trials.emplace_back(separator);
        for (SeparatorTrial& trial : trials)
            trial.splitter.add(announced ? QString() : line);
        return true;
    });
    markdown.finish();
    if (markdown.hasFound())
        return std::nullopt;
    for (SeparatorTrial& trial : trials)
        trial.splitter.finish();
    const SeparatorTrial& best = *std::ranges::max_element(trials, {}, &SeparatorTrial::score);
    if (const int line = best.splitter.openQuoteLine(); line > 0)
        throw Error(Tr::tr("A quote that opens in this row is never closed."), line);
    return best.separator;
}

QString cellText(QByteArrayView utf8) {
    QString cell = QString::fromUtf8(utf8).trimmed();
    return cell.startsWith('\'') && looksLikeFormula(cell) ? cell.mid(1) : cell;
}

void forEachSeparatedRow(const Stream<QString>& lines, char separator, const Visitor<Row>& visit) {
    std::vector<Row> ready;
    QStringList cells;
    CellSplitter splitter(
        separator, [&](QByteArrayView cell) { cells << cellText(cell); },
        [&](int line) { ready.push_back({std::exchange(cells, {}), line}); });
    bool isFirst = true;
    bool goesOn = true;
    lines([&](const QString& line) {
        splitter.add(std::exchange(isFirst, false) && announcedSeparator(line) ? QString() : line);
        return goesOn = std::ranges::all_of(std::exchange(ready, {}), std::cref(visit));
    });
    if (!goesOn)
        return;
    splitter.finish();
    streamOf(ready)(visit);
}

void forEachMarkdownRow(const Stream<QString>& lines, const MarkdownTables::OnTable& onTable,
                        const Visitor<Row>& visit) {
    bool goesOn = true;
    MarkdownTables tables(onTable, [&](const Row& row) { goesOn = goesOn && visit(row); });
    lines([&](const QString& line) {
        tables.add(line);
        return goesOn;
    });
    tables.finish();
}

} // namespace

std::vector<Table> readTables(const QString& text) {
    const Stream<QString> lines = tableLinesOf([&](const Visitor<QString>& visit) { visit(text); });
    std::vector<Table> tables;
    const auto addRow = [&](const Row& row) {
        tables.back().rows.push_back(row);
        return true;
    };
    if (const std::optional<char> separator = separatorOf(lines)) {
        tables.emplace_back();
        forEachSeparatedRow(lines, *separator, addRow);
    } else {
        forEachMarkdownRow(lines, [&](const QString& title) { tables.push_back({.title = title}); }, addRow);
    }
    return tables;
}

std::vector<Row> readRows(const QString& text) {
    return collected<std::vector<Row>>(rowsInPieces([&](const Visitor<QString>& visit) { visit(text); }));
}

Stream<Row> rowsInPieces(const Stream<QString>& text) {
    const Stream<QString> lines = tableLinesOf(text);
    if (const std::optional<char> separator = separatorOf(lines))
        return [=](const Visitor<Row>& visit) { forEachSeparatedRow(lines, *separator, visit); };
    return [=](const Visitor<Row>& visit) { forEachMarkdownRow(lines, {}, visit); };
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
