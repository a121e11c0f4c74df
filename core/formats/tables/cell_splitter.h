#pragma once

#include <QString>

#include <functional>
#include <memory>

struct csv_parser;

namespace sandtable {

/// Splits lines into rows of cells at one separator. A cell in quotes may go on over several lines.
class CellSplitter {
public:
    using OnCell = std::function<void(QByteArrayView utf8)>;
    /// With the line on which the row began. Neither of these may throw, since they are called through libcsv.
    using OnRow = std::function<void(int line)>;

    CellSplitter(char separator, OnCell onCell, OnRow onRow);

    /// Its cells may be reported only some lines later.
    void add(const QString& line);
    void finish();

    /// How many cells begin with a quotation, without being in quotes as a whole.
    int strayQuotes() const { return m_strayQuotes; }
    /// Once it has finished: the line of the row in which a quote opens that is never closed, or else 0.
    int openQuoteLine() const { return m_hasOpenQuote ? m_rowLine : 0; }

private:
    QString takeSettled(bool isLast);
    void parse(const QByteArray& utf8);

    char m_separator;
    OnCell m_onCell;
    OnRow m_onRow;
    std::unique_ptr<csv_parser, void (*)(csv_parser*)> m_parser;
    QString m_waiting; ///< It begins with a cell, and has an end of line before each line but the first.
    qsizetype m_enough = 0;
    int m_line = 1;
    int m_rowLine = 1;
    int m_strayQuotes = 0;
    bool m_hasBegun = false;
    bool m_ignoresRest = false;
    bool m_hasOpenQuote = false;
};

} // namespace sandtable
