#include "debug/dry_run/input_table.h"

#include "base/decimal_marks.h"
#include "base/error.h"
#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "base/unknown_columns.h"
#include "debug/dry_run/group_cells.h"
#include "debug/dry_run/input_columns.h"

#include <QProcess>
#include <QRegularExpression>

namespace sandtable {
namespace {

using engine::Program;
using Role = InputColumn::Role;
using Target = InputRow::Target;

/// `health(fo)` is a slip for `health(foe)`, unless something is called so.
class BareNames {
public:
    BareNames(const Program& program, const std::vector<InputColumn>& columns)
        : m_program(program), m_columns(columns) {
        for (const InputColumn& column : columns)
            for (const QString& name : column.call.bareNames)
                m_unmet << name;
        for (const auto* data : {&program.parameters, &program.variables, &program.inputs, &program.eventValues})
            for (const engine::Datum& datum : *data)
                m_unmet.remove(literalText(datum.initial));
        for (const Enum& declared : program.enums)
            for (const QString& value : declared.values)
                m_unmet.remove(value);
    }

    void add(const InputRow& row) {
        if (m_unmet.isEmpty())
            return;
        for (const InputRow::Setting& setting : row.settings)
            for (const QString& name :
                 debug::membersIn(literalText(setting.value)) + QStringList{literalText(setting.value)})
                m_unmet.remove(name);
    }

    void check(int line) const {
        for (const InputColumn& column : m_columns)
            for (const QString& name : column.call.bareNames)
                if (m_unmet.contains(name))
                    throw Error(
                        Tr::tr("The column “%1” is about “%2”, which no cell names.").arg(column.heading, name) +
                            didYouMean(column.heading, knownHeadings(m_program)),
                        line);
    }

private:
    const Program& m_program;
    const std::vector<InputColumn>& m_columns;
    QSet<QString> m_unmet;
};

/// What a cell cannot say by being empty, since that keeps the last value, or as a plain number.
std::optional<Literal> specialValue(const QString& cell, expr::Type type) {
    static const QRegularExpression infinity("^([-−+]?)(inf|infinity|∞)$", QRegularExpression::CaseInsensitiveOption);
    if (engine::isOpaque(type) && (cell == "-" || cell.compare("none", Qt::CaseInsensitive) == 0))
        return Literal();
    if (type == expr::Base::Text && (cell == "\"\"" || cell == "''"))
        return QString();
    if (type != expr::Base::Number || cell.back().isDigit())
        return std::nullopt;
    if (const QRegularExpressionMatch match = infinity.match(cell); match.hasMatch())
        return (match.capturedLength(1) == 0 || cell.startsWith('+') ? 1 : -1) *
               std::numeric_limits<double>::infinity();
    return std::nullopt;
}

Literal cellValue(const Program& program, const QString& cell, expr::Type type, const QString& heading, int line) {
    if (type == expr::Base::Group)
        return debug::groupText(debug::readGroupCell(cell, heading, line));
    if (type == expr::Base::Spots)
        return debug::groupText(debug::readSpotsCell(cell, heading, line));
    if (type.base == expr::Base::Enum) {
        const Enum& declared = program.enums[type.enumIndex];
        QString value = cell.startsWith(declared.name + '.') ? cell.mid(declared.name.size() + 1) : cell;
        if (declared.values.contains(value))
            return value;
        for (const QString& known : declared.values)
            if (known.compare(value, Qt::CaseInsensitive) == 0)
                return known;
        throw Error(Tr::tr("“%1” in the column “%2” is not one of %3.").arg(cell, heading, declared.values.join(", ")),
                    line);
    }
    if (const std::optional<Literal> value = parseLiteral(cell, type.base))
        return *value;
    throw Error(type == expr::Base::Bool
                    ? Tr::tr("“%1” in the column “%2” is neither true nor false.").arg(cell, heading)
                    : Tr::tr("“%1” in the column “%2” is not a plain number, such as 1234.5.").arg(cell, heading),
                line);
}

void readCells(const Program& program, const std::vector<InputColumn>& columns, const Row& row, InputRow& result) {
    for (int index = 0; index < row.cells.size(); ++index) {
        const QString& cell = row.cells[index];
        if (cell.isEmpty())
            continue;
        if (index >= countOf(columns) || columns[index].role == Role::Blank)
            throw Error(Tr::tr("The cell “%1” is in a column without a heading.").arg(cell), row.line);
        const InputColumn& column = columns[index];
        if (column.role == Role::Unknown)
            continue;
        if (column.role == Role::Event) {
            // A cell with just one quoted event loses its quotes to the table's own quoting.
            result.events += findNamed(program.events, cell) ? QStringList{cell} : QProcess::splitCommand(cell);
        } else if (column.role == Role::OneEvent) {
            if (cellValue(program, cell, expr::Base::Bool, column.heading, row.line) == Literal(true))
                result.events << column.heading;
        } else if (column.role == Role::Random) {
            result.random = parseNumber(cell).value_or(-1);
            if (result.random < 0 || result.random >= 1)
                throw Error(Tr::tr("“%1” in the column “random” is not a number from 0 to below 1.").arg(cell),
                            row.line);
        } else if (column.role == Role::Time) {
            result.time =
                toMilliseconds(std::get<double>(cellValue(program, cell, expr::Base::Number, "time", row.line)));
        } else {
            const std::optional<Literal> special = specialValue(cell, column.type);
            const Literal value = special ? *special : cellValue(program, cell, column.type, column.heading, row.line);
            result.settings.push_back({column.target, column.index, value, column.call.key});
        }
    }
}

/// A position's comma is no decimal mark, and a remark is no number.
bool mayHoldNumbers(const InputColumn& column) {
    return column.role != Role::Unknown && (column.role != Role::Value || column.type == expr::Base::Number);
}

struct Heading {
    Row row;
    int position = 0; ///< Among the rows, from 1.
};

/// Skips empty rows and a title, which names no column. Throws Error.
Heading headingOf(const Program& program, const Stream<Row>& table) {
    const auto namesColumn = [&](const QString& cell) { return !cell.isEmpty() && columnFor(program, cell); };
    Heading best;
    int position = 0;
    table([&](const Row& row) {
        const bool isFound = std::ranges::any_of(row.cells, namesColumn);
        ++position;
        if (isFound || (best.row.filledCells() < 2 && row.filledCells() > best.row.filledCells()))
            best = {row, position};
        return !isFound;
    });
    if (best.row.filledCells() == 0)
        throw Error(Tr::tr("The table is empty. Its first row names the inputs, or just “time”."), 1);
    return best;
}

/// Takes a table's rows one by one, and hands on the thinks among them.
class ThinkReader {
public:
    ThinkReader(const Program& program, const std::vector<InputColumn>& columns, int rowsToSkip,
                Visitor<InputRow> visit)
        : m_program(program), m_columns(columns), m_rowsToSkip(rowsToSkip), m_visit(std::move(visit)),
          m_hasTimes(indexWhere(columns, &InputColumn::role, Role::Time) >= 0) {}

    bool add(Row row) {
        if (m_rowsToSkip-- > 0 || (row.filledCells() == 0 && m_hasTimes))
            return true;
        // With one column, a blank line is how an empty cell is written, unless it is at the end. Otherwise it is no
        // row at all.
        if (row.cells.isEmpty()) {
            m_blankLines += m_columns.size() == 1 ? 1 : 0;
            return true;
        }
        for (; m_blankLines > 0; --m_blankLines)
            if (!think({}))
                return false;
        // Nor does one column show that the file's separator is not its decimal comma.
        if (m_columns.size() == 1 && row.cells.size() == 2 && row.filledCells() == 2)
            row.cells = {row.cells.join(',')};
        return think(row);
    }

private:
    bool think(const Row& cells) {
        InputRow row{.time = m_hasTimes ? m_time : toMilliseconds(m_thinks * m_program.machine.interval)};
        row.settings.reserve(m_columns.size());
        // A call's own column takes precedence over its sensor's, even before it has a value.
        for (const InputColumn& column : m_columns)
            if (m_thinks == 0 && column.target == Target::Call && column.index != engine::none)
                row.settings.push_back({Target::Call, column.index});
        readCells(m_program, m_columns, cells, row);
        if (row.time < m_time)
            throw Error(Tr::tr("Time cannot run backwards."), cells.line);
        m_time = row.time;
        ++m_thinks;
        return m_visit(row);
    }

    const Program& m_program;
    const std::vector<InputColumn>& m_columns;
    int m_rowsToSkip;
    Visitor<InputRow> m_visit;
    bool m_hasTimes;
    Milliseconds m_time = 0;
    int m_thinks = 0;
    int m_blankLines = 0;
};

void checkRows(const Program& program, const std::vector<InputColumn>& columns, const Heading& heading,
               const Stream<Row>& table) {
    DecimalMarks marks;
    BareNames names(program, columns);
    ThinkReader reader(program, columns, heading.position, [&](const InputRow& row) {
        names.add(row);
        return true;
    });
    // A doubtful decimal mark comes first, wherever it is, since it may be the cause.
    std::optional<Error> badRow;
    table([&](const Row& row) {
        for (int index = 0; index < row.cells.size(); ++index)
            if (index >= countOf(columns) || mayHoldNumbers(columns[index]))
                marks.add(row.cells[index], row.line);
        try {
            return badRow || reader.add(row);
        } catch (const Error& error) {
            badRow = error;
            return true;
        }
    });
    marks.check();
    if (badRow)
        throw Error(*badRow);
    names.check(heading.row.line);
}

} // namespace

InputTable readInputTable(const Program& program, const Stream<Row>& table) {
    const Heading heading = headingOf(program, table);
    const std::vector<InputColumn> columns = readHeadings(program, heading.row);
    checkRows(program, columns, heading, table);
    const auto rows = [&program, table, columns, skipped = heading.position](const Visitor<InputRow>& visit) {
        ThinkReader reader(program, columns, skipped, visit);
        table([&](const Row& row) { return reader.add(row); });
    };
    QStringList unknown;
    for (const InputColumn& column : columns)
        if (column.role == Role::Unknown)
            unknown << column.heading;
    return {rows, unknownColumnNotices(unknown, heading.row.line)};
}

} // namespace sandtable
