#pragma once

#include "base/rows.h"

#include <functional>
#include <vector>

namespace sandtable {

struct Table {
    QString title; ///< The heading of the section that it stands in.
    std::vector<Row> rows;
};

/// Finds the tables among the lines of a Markdown text.
class MarkdownTables {
public:
    using OnTable = std::function<void(const QString& title)>;
    /// With its cells as a reader sees them: without marks of emphasis, code or links.
    using OnRow = std::function<void(const Row& row)>;

    explicit MarkdownTables(OnTable onTable = {}, OnRow onRow = {})
        : m_onTable(std::move(onTable)), m_onRow(std::move(onRow)) {}

    /// Its row is reported with the next line.
    void add(const QString& line);
    void finish() { add({}); }
    bool hasFound() const { return m_hasFound; }

private:
    void read(const QString& next);

    OnTable m_onTable;
    OnRow m_onRow;
    QString m_line;
    QString m_previous;
    QString m_beforePrevious;
    int m_number = 0; ///< Of `m_line`.
    QString m_title;
    bool m_isOpen = false;
    bool m_hasFound = false;
};

bool hasMarkdownTable(const QString& text);

} // namespace sandtable
