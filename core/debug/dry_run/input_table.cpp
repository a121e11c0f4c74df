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
void checkBareNames(const Program& program, const std::vector<Column>& columns, const std::vector<InputRow>& rows,
                    int line) {
    if (std::ranges::all_of(columns, [](const Column& column) { return column.call.bareNames.isEmpty(); }))
        return;
    QSet<QString> names;
    for (const InputRow& row : rows)
        for (const InputRow::Setting& setting : row.settings) {
            const QString text = literalText(setting.value);
            names << text;
            for (const QString& member : debug::membersIn(text))
                names << member;
        }
    for (const auto* data : {&program.parameters, &program.variables, &program.inputs, &program.eventValues})
        for (const engine::Datum& datum : *data)
            names << literalText(datum.initial);
    for (const Enum& declared : program.enums)
        names += QSet<QString>(declared.values.begin(), declared.values.end());
    for (const Column& column : columns)
        for (const QString& name : column.call.bareNames)
            if (!names.contains(name))
                throw Error(Tr::tr("The column “%1” is about “%2”, which no cell names.").arg(column.heading, name) +
                                didYouMean(column.heading, knownHeadings(program)),
                            line);
}

/// What a cell cannot say by being empty, since that keeps the last value, or as a plain number.
std::optional<Literal> specialValue(const QString& cell, expr::Type type) {
    static const QRegularExpression infinity("^([-−+]?)(inf|infinity|∞)$", QRegularExpression::CaseInsensitiveOption);
    if (engine::isOpaque(type) && (cell == "-" || cell.compare("none", Qt::CaseInsensitive) == 0))
        return Literal();
    if (type == expr::Base::Text && (cell == "\"\"" || cell == "''"))
        return QString();
    if (const QRegularExpressionMatch match = infinity.match(cell); type == expr::Base::Number && match.hasMatch())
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
std::vector<Row> numbersIn(const std::vector<Column>& columns, std::vector<Row> rows) {
    for (Row& row : rows)
        for (int index = 0; index < std::min<qsizetype>(row.cells.size(), countOf(columns)); ++index)
            if (const Column& column = columns[index];
                column.role == Column::Role::Unknown ||
                (column.role == Column::Role::Value && column.type != expr::Base::Number))
                row.cells[index].clear();
    return rows;
}

/// Skips empty rows and a title, which names no column.
std::size_t headingRow(const Program& program, const std::vector<Row>& table) {
    const auto namesColumn = [&](const QString& cell) { return !cell.isEmpty() && columnFor(program, cell); };
    auto heading =
        std::ranges::find_if(table, [&](const Row& row) { return std::ranges::any_of(row.cells, namesColumn); });
    if (heading == table.end())
        heading = std::ranges::find_if(table, [](const Row& row) { return row.filledCells() > 1; });
    if (heading != table.end())
        return heading - table.begin();
    return std::ranges::find_if(table, [](const Row& row) { return row.filledCells() > 0; }) - table.begin();
}

} // namespace

QString claimAsWritten(const Program& program, int state) {
    return expr::print(expr::parseExpression(program.machine.states[program.states[state].id].claim).tree);
}

QString withoutQualifiers(QString source) {
    static const QRegularExpression qualified("`[^`]*/([^`/]*)`");
    return source.replace(qualified, "\\1");
}

std::vector<InputRow> readInputTable(const Program& program, const std::vector<Row>& table) {
    const std::size_t heading = headingRow(program, table);
    if (heading == table.size())
        throw Error(Tr::tr("The table is empty. Its first row names the inputs, or just “time”."), 1);
    const std::vector<Column> columns = readHeadings(program, table[heading]);
    const bool hasTimes = indexWhere(columns, &Column::role, Column::Role::Time) >= 0;
    std::size_t end = table.size();
    while (table[end - 1].cells.isEmpty())
        --end;

    checkDecimalMarks(numbersIn(columns, table));
    std::vector<InputRow> rows;
    for (std::size_t index = heading + 1; index < end; ++index) {
        // With one column, a blank line is how an empty cell is written. Otherwise it is no row at all.
        Row cells = table[index];
        if ((cells.cells.isEmpty() && columns.size() > 1) || (cells.filledCells() == 0 && hasTimes))
            continue;
        // Nor does one column show that the file's separator is not its decimal comma.
        if (columns.size() == 1 && cells.cells.size() == 2 && cells.filledCells() == 2)
            cells.cells = {cells.cells.join(',')};
        const Milliseconds previous = rows.empty() ? 0 : rows.back().time;
        InputRow row{.time = hasTimes ? previous : toMilliseconds(countOf(rows) * program.machine.interval)};
        // A call's own column takes precedence over its sensor's, even before it has a value.
        for (const Column& column : columns)
            if (rows.empty() && column.target == Target::Call && column.index != engine::none)
                row.settings.push_back({Target::Call, column.index});
        readCells(program, columns, cells, row);
        if (row.time < previous)
            throw Error(Tr::tr("Time cannot run backwards."), table[index].line);
        rows.push_back(row);
    }
    checkBareNames(program, columns, rows, table[heading].line);
    return rows;
}

QStringList inputTableNotices(const Program& program, const std::vector<Row>& table) {
    const std::size_t heading = headingRow(program, table);
    if (heading == table.size())
        return {};
    QStringList unknown = table[heading].cells;
    unknown.removeIf([&](const QString& cell) { return columnFor(program, cell).has_value(); });
    return unknownColumnNotices(unknown, table[heading].line);
}

} // namespace sandtable
