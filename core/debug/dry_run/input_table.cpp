#include "debug/dry_run/input_table.h"

#include "base/decimal_marks.h"
#include "base/error.h"
#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "base/unknown_columns.h"
#include "debug/dry_run/call_headings.h"
#include "debug/dry_run/group_cells.h"

#include <QProcess>
#include <QRegularExpression>

namespace sandtable {
namespace {

using engine::Program;
using Target = InputRow::Target;

struct Column {
    enum class Role { Blank, Unknown, Time, Event, OneEvent, Random, Value };

    QString heading;
    Role role = Role::Value;
    Target target = Target::Input;
    int index = engine::none;
    expr::Type type;
    debug::CallHeading call;
};

QStringList eventValueNames(const Program& program) {
    QStringList names;
    for (const engine::EventCode& event : program.events)
        for (int value = event.values.first; value < event.values.end(); ++value)
            names << event.name + '.' + program.eventValues[value].name;
    return names;
}

/// An argument may be a spot as a cell has it: `pathLength((3, 4))`. That becomes the spot's name, in quotes.
QString withSpotsQuoted(QString heading) {
    static const QRegularExpression spot(R"([(,]\s*\K\([^()]*\))");
    for (QRegularExpressionMatch match = spot.match(heading); match.hasMatch();
         match = spot.match(heading, match.capturedStart() + 1))
        if (const Literal value = parseLiteral(match.captured(), expr::Base::Position).value_or(Literal());
            std::holds_alternative<QPointF>(value))
            heading.replace(match.capturedStart(), match.capturedLength(), expr::quoted(literalText(value)));
    return heading;
}

std::optional<Column> sensorColumn(const Program& program, const QString& heading) {
    expr::Parsed parsed = expr::parseExpression(heading);
    if (parsed.mistake)
        parsed = expr::parseExpression(withSpotsQuoted(heading));
    const Descriptor* word =
        parsed.mistake || parsed.tree.kind != expr::Kind::Name ? nullptr : findWord(parsed.tree.text);
    if (!word || word->isAction() || word->audience == Audience::Language)
        return std::nullopt;
    if (parsed.tree.operands.empty())
        return Column{heading, Column::Role::Value, Target::Sensor, static_cast<int>(word->word), word->type};
    const int written = static_cast<int>(program.calls.indexOf(expr::print(parsed.tree)));
    std::optional<debug::CallHeading> call = debug::readCallHeading(program, parsed.tree);
    // In a call that the machine writes, a name is one of the machine's.
    if (written != engine::none && (!call || !call->bareNames.isEmpty()))
        call = debug::CallHeading();
    if (!call)
        return std::nullopt;
    return Column{heading, Column::Role::Value, Target::Call, written, word->type, *call};
}

QStringList heldHeadings(const Program& program) {
    QStringList headings;
    for (const int state : program.claims)
        for (const QString& claim : {claimAsWritten(program, state), withoutQualifiers(claimAsWritten(program, state))})
            headings << "held(" + claim + ')';
    return headings;
}

/// `held(CLAIM)`, with a claim as the machine writes it, or else a value that one may have.
std::optional<Column> heldColumn(const Program& program, const QString& heading) {
    static const QRegularExpression form(R"(^held\s*\((.+)\)$)", QRegularExpression::CaseInsensitiveOption);
    const QString inside = form.match(heading).captured(1).trimmed();
    if (inside.isEmpty())
        return std::nullopt;
    const expr::Parsed parsed = expr::parseExpression(inside);
    const bool isText = !parsed.mistake && parsed.tree.kind == expr::Kind::Text;
    Column column{heading, Column::Role::Value, Target::HeldAsWritten, engine::none, expr::Base::Number};
    if (!isText && !parsed.mistake && heldHeadings(program).contains("held(" + expr::print(parsed.tree) + ')')) {
        column.call.key = expr::print(parsed.tree);
        return column;
    }
    const Literal value = isText ? parsed.tree.text : parseLiteral(inside, expr::Base::Position).value_or(Literal());
    const QString text = literalText(value);
    bool isConstant = false;
    bool isPossible = false;
    for (const int state : program.claims) {
        const engine::Instruction& claim = program.code[program.states[state].claim.value];
        isConstant =
            isConstant || (claim.op == engine::Op::Constant && (*program.texts)[claim.constant.index()] == text);
        isPossible = isPossible || claim.op != engine::Op::Constant;
    }
    column.target = Target::HeldByValue;
    column.call.key = expr::quoted(text);
    if (!isConstant && !isText && std::holds_alternative<QString>(value))
        column.call.bareNames << text;
    return isConstant || isPossible ? std::optional(column) : std::nullopt;
}

std::optional<Column> exactColumn(const Program& program, const QString& heading) {
    if (heading.isEmpty())
        return Column{.role = Column::Role::Blank};
    if (const int input = indexNamed(program.inputs, heading); input >= 0)
        return Column{.heading = heading, .index = input, .type = program.inputs[input].type};
    if (heading == "time" || heading == "event")
        return Column{.heading = heading, .role = heading == "time" ? Column::Role::Time : Column::Role::Event};
    if (heading == "random")
        return Column{.heading = heading, .role = Column::Role::Random};
    if (const int value = static_cast<int>(eventValueNames(program).indexOf(heading)); value >= 0)
        return Column{heading, Column::Role::Value, Target::EventValue, value, program.eventValues[value].type};
    if (std::optional<Column> held = heldColumn(program, heading))
        return held;
    if (std::optional<Column> sensor = sensorColumn(program, heading))
        return sensor;
    if (findNamed(program.events, heading))
        return Column{.heading = heading, .role = Column::Role::OneEvent};
    return std::nullopt;
}

QStringList knownHeadings(const Program& program) {
    return namesOf(program.inputs) + QStringList{"time", "event", "random"} + namesOf(program.events) +
           eventValueNames(program) + program.calls + heldHeadings(program);
}

std::optional<Column> columnFor(const Program& program, const QString& heading) {
    if (std::optional<Column> column = exactColumn(program, heading))
        return column;
    for (const QString& known : knownHeadings(program))
        if (known.compare(heading, Qt::CaseInsensitive) == 0)
            return exactColumn(program, known);
    return std::nullopt;
}

/// A call of a built-in word, or a value of one of the machine's events, is meant for the machine whatever follows.
bool beginsWithKnownName(const Program& program, const QString& heading) {
    static const QRegularExpression leadingName(R"(^([^(.]+?) ?[(.].)");
    const QString name = leadingName.match(heading).captured(1);
    return !name.isEmpty() && (name == "held" || findNamed(program.events, name) || findWord(name) ||
                               knownHeadings(program).contains(name, Qt::CaseInsensitive));
}

/// Throws Error for an unknown column that was probably meant for the machine, as all are if none is known.
void checkUnknownColumns(const Program& program, const std::vector<Column>& columns, int line) {
    if (indexWhere(columns, &Column::role, Column::Role::Unknown) < 0)
        return;
    QStringList lacking = knownHeadings(program);
    for (const QString& call : program.calls)
        lacking << call.section('(', 0, 0);
    bool isAnyKnown = false;
    for (const Column& column : columns)
        if (column.role != Column::Role::Unknown && column.role != Column::Role::Blank) {
            lacking.removeAll(column.heading);
            isAnyKnown = true;
        }
    for (const Column& column : columns) {
        const QString& heading = column.heading;
        if (column.role != Column::Role::Unknown)
            continue;
        if (!isAnyKnown || looksMisspelt(heading, lacking) || beginsWithKnownName(program, heading))
            throw Error(Tr::tr("The column “%1” is no input, sensor or event value of this machine.").arg(heading) +
                            didYouMean(heading, lacking),
                        line);
    }
}

std::vector<Column> readHeadings(const Program& program, const Row& row) {
    std::vector<Column> columns;
    for (const QString& heading : row.cells) {
        const std::optional<Column> column = columnFor(program, heading);
        if (!column) {
            columns.push_back({.heading = heading, .role = Column::Role::Unknown});
            continue;
        }
        if (!heading.isEmpty() && std::ranges::any_of(columns, [&](const Column& other) {
                return other.heading == column->heading ||
                       (other.target == column->target && !other.call.key.isEmpty() &&
                        other.call.key == column->call.key);
            }))
            throw Error(Tr::tr("There are two columns called “%1”.").arg(heading), row.line);
        columns.push_back(*column);
    }
    checkUnknownColumns(program, columns, row.line);
    return columns;
}

/// `health(fo)` is a slip for `health(foe)`, unless something is called so.
class BareNames {
public:
    BareNames(const Program& program, const std::vector<Column>& columns) : m_program(program), m_columns(columns) {
        for (const Column& column : columns)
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
        for (const Column& column : m_columns)
            for (const QString& name : column.call.bareNames)
                if (m_unmet.contains(name))
                    throw Error(
                        Tr::tr("The column “%1” is about “%2”, which no cell names.").arg(column.heading, name) +
                            didYouMean(column.heading, knownHeadings(m_program)),
                        line);
    }

private:
    const Program& m_program;
    const std::vector<Column>& m_columns;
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

void readCells(const Program& program, const std::vector<Column>& columns, const Row& row, InputRow& result) {
    for (int index = 0; index < row.cells.size(); ++index) {
        const QString& cell = row.cells[index];
        if (cell.isEmpty())
            continue;
        if (index >= countOf(columns) || columns[index].role == Column::Role::Blank)
            throw Error(Tr::tr("The cell “%1” is in a column without a heading.").arg(cell), row.line);
        const Column& column = columns[index];
        if (column.role == Column::Role::Unknown)
            continue;
        if (column.role == Column::Role::Event) {
            // A cell with just one quoted event loses its quotes to the table's own quoting.
            result.events += findNamed(program.events, cell) ? QStringList{cell} : QProcess::splitCommand(cell);
        } else if (column.role == Column::Role::OneEvent) {
            if (cellValue(program, cell, expr::Base::Bool, column.heading, row.line) == Literal(true))
                result.events << column.heading;
        } else if (column.role == Column::Role::Random) {
            result.random = parseNumber(cell).value_or(-1);
            if (result.random < 0 || result.random >= 1)
                throw Error(Tr::tr("“%1” in the column “random” is not a number from 0 to below 1.").arg(cell),
                            row.line);
        } else if (column.role == Column::Role::Time) {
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
bool mayHoldNumbers(const Column& column) {
    return column.role != Column::Role::Unknown &&
           (column.role != Column::Role::Value || column.type == expr::Base::Number);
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
    ThinkReader(const Program& program, const std::vector<Column>& columns, int rowsToSkip, Visitor<InputRow> visit)
        : m_program(program), m_columns(columns), m_rowsToSkip(rowsToSkip), m_visit(std::move(visit)),
          m_hasTimes(indexWhere(columns, &Column::role, Column::Role::Time) >= 0) {}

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
        for (const Column& column : m_columns)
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
    const std::vector<Column>& m_columns;
    int m_rowsToSkip;
    Visitor<InputRow> m_visit;
    bool m_hasTimes;
    Milliseconds m_time = 0;
    int m_thinks = 0;
    int m_blankLines = 0;
};

void checkRows(const Program& program, const std::vector<Column>& columns, const Heading& heading,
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

QString claimAsWritten(const Program& program, int state) {
    return expr::print(expr::parseExpression(program.machine.states[program.states[state].id].claim).tree);
}

QString withoutQualifiers(QString source) {
    static const QRegularExpression qualified("`[^`]*/([^`/]*)`");
    return source.replace(qualified, "\\1");
}

InputTable readInputTable(const Program& program, const Stream<Row>& table) {
    const Heading heading = headingOf(program, table);
    const std::vector<Column> columns = readHeadings(program, heading.row);
    checkRows(program, columns, heading, table);
    const auto rows = [&program, table, columns, skipped = heading.position](const Visitor<InputRow>& visit) {
        ThinkReader reader(program, columns, skipped, visit);
        table([&](const Row& row) { return reader.add(row); });
    };
    QStringList unknown;
    for (const Column& column : columns)
        if (column.role == Column::Role::Unknown)
            unknown << column.heading;
    return {rows, unknownColumnNotices(unknown, heading.row.line)};
}

} // namespace sandtable
