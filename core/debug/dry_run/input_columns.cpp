#include "debug/dry_run/input_columns.h"

#include "base/error.h"
#include "base/lists.h"
#include "base/text.h"
#include "base/tr.h"
#include "base/unknown_columns.h"

#include <QRegularExpression>

namespace sandtable {
namespace {

using engine::Program;
using Role = InputColumn::Role;
using Target = InputRow::Target;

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

std::optional<InputColumn> sensorColumn(const Program& program, const QString& heading) {
    expr::Parsed parsed = expr::parseExpression(heading);
    if (parsed.mistake)
        parsed = expr::parseExpression(withSpotsQuoted(heading));
    const Descriptor* word =
        parsed.mistake || parsed.tree.kind != expr::Kind::Name ? nullptr : findWord(parsed.tree.text);
    if (!word || word->isAction() || word->audience == Audience::Language)
        return std::nullopt;
    if (parsed.tree.operands.empty())
        return InputColumn{heading, Role::Value, Target::Sensor, static_cast<int>(word->word), word->type};
    const int written = static_cast<int>(program.calls.indexOf(expr::print(parsed.tree)));
    std::optional<debug::CallHeading> call = debug::readCallHeading(program, parsed.tree);
    // In a call that the machine writes, a name is one of the machine's.
    if (written != engine::none && (!call || !call->bareNames.isEmpty()))
        call = debug::CallHeading();
    if (!call)
        return std::nullopt;
    return InputColumn{heading, Role::Value, Target::Call, written, word->type, *call};
}

QStringList heldHeadings(const Program& program) {
    QStringList headings;
    for (const int state : program.claims)
        for (const QString& claim : {claimAsWritten(program, state), withoutQualifiers(claimAsWritten(program, state))})
            headings << "held(" + claim + ')';
    return headings;
}

/// `held(CLAIM)`, with a claim as the machine writes it, or else a value that one may have.
std::optional<InputColumn> heldColumn(const Program& program, const QString& heading) {
    static const QRegularExpression form(R"(^held\s*\((.+)\)$)", QRegularExpression::CaseInsensitiveOption);
    const QString inside = form.match(heading).captured(1).trimmed();
    if (inside.isEmpty())
        return std::nullopt;
    const expr::Parsed parsed = expr::parseExpression(inside);
    const bool isText = !parsed.mistake && parsed.tree.kind == expr::Kind::Text;
    InputColumn column{heading, Role::Value, Target::HeldAsWritten, engine::none, expr::Base::Number};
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

std::optional<InputColumn> exactColumn(const Program& program, const QString& heading) {
    if (heading.isEmpty())
        return InputColumn{.role = Role::Blank};
    if (const int input = indexNamed(program.inputs, heading); input >= 0)
        return InputColumn{.heading = heading, .index = input, .type = program.inputs[input].type};
    if (heading == "time" || heading == "event")
        return InputColumn{.heading = heading, .role = heading == "time" ? Role::Time : Role::Event};
    if (heading == "random")
        return InputColumn{.heading = heading, .role = Role::Random};
    if (const int value = static_cast<int>(eventValueNames(program).indexOf(heading)); value >= 0)
        return InputColumn{heading, Role::Value, Target::EventValue, value, program.eventValues[value].type};
    if (std::optional<InputColumn> held = heldColumn(program, heading))
        return held;
    if (std::optional<InputColumn> sensor = sensorColumn(program, heading))
        return sensor;
    if (findNamed(program.events, heading))
        return InputColumn{.heading = heading, .role = Role::OneEvent};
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
void checkUnknownColumns(const Program& program, const std::vector<InputColumn>& columns, int line) {
    if (indexWhere(columns, &InputColumn::role, Role::Unknown) < 0)
        return;
    QStringList lacking = knownHeadings(program);
    for (const QString& call : program.calls)
        lacking << call.section('(', 0, 0);
    bool isAnyKnown = false;
    for (const InputColumn& column : columns)
        if (column.role != Role::Unknown && column.role != Role::Blank) {
            lacking.removeAll(column.heading);
            isAnyKnown = true;
        }
    for (const InputColumn& column : columns) {
        const QString& heading = column.heading;
        if (column.role != Role::Unknown)
            continue;
        if (!isAnyKnown || looksMisspelt(heading, lacking) || beginsWithKnownName(program, heading))
            throw Error(Tr::tr("The column “%1” is no input, sensor or event value of this machine.").arg(heading) +
                            didYouMean(heading, lacking),
                        line);
    }
}

} // namespace

QStringList knownHeadings(const Program& program) {
    return namesOf(program.inputs) + QStringList{"time", "event", "random"} + namesOf(program.events) +
           eventValueNames(program) + program.calls + heldHeadings(program);
}

std::optional<InputColumn> columnFor(const Program& program, const QString& heading) {
    if (std::optional<InputColumn> column = exactColumn(program, heading))
        return column;
    for (const QString& known : knownHeadings(program))
        if (known.compare(heading, Qt::CaseInsensitive) == 0)
            return exactColumn(program, known);
    return std::nullopt;
}

std::vector<InputColumn> readHeadings(const Program& program, const Row& row) {
    std::vector<InputColumn> columns;
    for (const QString& heading : row.cells) {
        const std::optional<InputColumn> column = columnFor(program, heading);
        if (!column) {
            columns.push_back({.heading = heading, .role = Role::Unknown});
            continue;
        }
        if (!heading.isEmpty() && std::ranges::any_of(columns, [&](const InputColumn& other) {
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

QString claimAsWritten(const Program& program, int state) {
    return expr::print(expr::parseExpression(program.machine.states[program.states[state].id].claim).tree);
}

QString withoutQualifiers(QString source) {
    static const QRegularExpression qualified("`[^`]*/([^`/]*)`");
    return source.replace(qualified, "\\1");
}

} // namespace sandtable
