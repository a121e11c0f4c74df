#include "codegen/printer.h"

#include "base/lists.h"
#include "base/text.h"

#include <QRegularExpression>

namespace sandtable::codegen {
namespace {

constexpr int simplePrecedence = 9;

QString numbered(const QString& pattern, const QStringList& parts) {
    QHash<QString, QString> values;
    for (int index = 0; index < parts.size(); ++index)
        values.insert(QString::number(index + 1), parts[index]);
    return filled(pattern, values);
}

QStringList wrapped(const QString& line) {
    constexpr int width = 110;
    if (line.size() <= width)
        return {line};
    const QString hanging = line.startsWith(' ') ? "      " : "";
    QStringList lines{QString()};
    for (const QString& word : line.split(' ')) {
        if (!lines.last().trimmed().isEmpty() && lines.last().size() + word.size() > width)
            lines << hanging;
        lines.last() += word + ' ';
    }
    return lines;
}

} // namespace

QString filled(const QString& pattern, const QHash<QString, QString>& values) {
    static const QRegularExpression placeholder(R"(^( *)\$([\w()]+)\$\n|\$([\w()]+)\$)",
                                                QRegularExpression::MultilineOption);
    QString result;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : placeholder.globalMatch(pattern)) {
        result += pattern.mid(done, match.capturedStart() - done) + values.value(match.captured(3));
        done = match.capturedEnd();
        QStringList lines = values.value(match.captured(2)).split('\n');
        if (lines.last().isEmpty())
            lines.removeLast();
        for (const QString& line : lines)
            result += (line.isEmpty() ? line : match.captured(1) + line) + '\n';
    }
    return result + pattern.mid(done);
}

QString indented(const QString& lines) {
    return filled("    $lines$\n", {{"lines", lines}});
}

QString quotedUtf16(const QString& text, bool keepsSurrogates) {
    QString result = "\"";
    for (const QChar character : text) {
        if (character == '"' || character == '\\')
            result += QString('\\') + character;
        else if (character == '\n')
            result += "\\n";
        else if (character == ' ' || (character.isPrint() && !character.isSpace()) ||
                 (keepsSurrogates && character.isSurrogate()))
            result += character;
        else
            result += QString("\\u%1").arg(int{character.unicode()}, 4, 16, QChar('0'));
    }
    return result + '"';
}

QString quotedUtf8(const QString& text, int radix, Letters letters, QStringView escaped) {
    QString result = "\"";
    for (const char32_t point : text.toUcs4()) {
        const QString character = QString::fromUcs4(&point, 1);
        const bool isPlain = QChar::isPrint(point) && (point == ' ' || !QChar::isSpace(point)) &&
                             (point < 128 || letters == Letters::AnyScript) && !escaped.contains(character);
        if (point == '"' || point == '\\')
            result += '\\' + character;
        else if (isPlain)
            result += character;
        else
            for (const char byte : character.toUtf8())
                result += QString("\\%1").arg(static_cast<uchar>(byte), 3, radix, QChar('0'));
    }
    return result + '"';
}

QString hostBanner(const Module& module) {
    return "The game's side of " + module.name + ". This file is yours to fill in.";
}

QString floatText(double number) {
    const QString digits = numberText(number);
    return digits.contains('.') || digits.contains('e') ? digits : digits + ".0";
}

QString Printer::print(const Expr& expression) {
    switch (expression.form) {
    case Form::Literal: return literalCode(expression.value, expression.type);
    case Form::Local: return expression.name;
    case Form::Field: return fieldCode(expression.group, expression.name);
    case Form::Cell: return cellCode(expression.name, expression.operands[0]);
    case Form::Operation: return operationCode(expression);
    case Form::Call: return callCode(expression.function, operands(expression));
    case Form::Reference: return referenceCode(expression.function);
    case Form::Dispatch: return dispatchCode(expression.name, print(expression.operands[0]));
    case Form::Host: return hostCode(expression);
    case Form::Primitive: return primitiveCode(expression);
    }
    return {};
}

QStringList Printer::operands(const Expr& node) {
    QStringList printed;
    for (const Expr& argument : node.operands)
        printed << print(argument);
    return printed;
}

QString Printer::operand(const Expr& expression, int loosestBare) {
    const QString code = print(expression);
    int precedence = code.startsWith('-') ? expr::precedenceOf(Operator::Negate) : simplePrecedence;
    if (expression.form == Form::Operation)
        precedence = expr::precedenceOf(expression.operation);
    return precedence >= loosestBare ? code : '(' + code + ')';
}

/// Brackets go wherever languages disagree on precedence, or a compiler would warn.
QString Printer::operationCode(const Expr& node) {
    const Operator op = node.operation;
    if (node.operands.size() == 1)
        return (op == Operator::Not ? m_syntax.logicalNot : "-") + operand(node.operands[0], simplePrecedence);
    const QStringList signs{m_syntax.logicalOr,
                            m_syntax.logicalAnd,
                            {},
                            m_syntax.equal,
                            m_syntax.notEqual,
                            "<",
                            "<=",
                            ">",
                            ">=",
                            "+",
                            "-",
                            "*",
                            "/"};
    const int precedence = expr::precedenceOf(op);
    const auto side = [&](const Expr& part, bool isLeft) {
        if (op <= Operator::And) {
            const bool chains = part.form == Form::Operation && part.operation == op;
            return operand(part, chains ? precedence : expr::precedenceOf(Operator::Not));
        }
        return operand(part, isLeft && op >= Operator::Add ? precedence : precedence + 1);
    };
    const QString left = side(node.operands[0], true);
    return left + ' ' + signs[static_cast<int>(op)] + ' ' + side(node.operands[1], false);
}

QString Printer::primitiveCode(const Expr& node) {
    const QString pattern = m_syntax.primitives.value(node.primitive);
    QHash<QString, QString> values;
    for (int index = 0; index < countOf(node.operands); ++index) {
        const QString plain = QString::number(index + 1);
        const QString guarded = '(' + plain + ')';
        if (pattern.contains('$' + guarded + '$'))
            values.insert(guarded, operand(node.operands[index], expr::precedenceOf(Operator::Not)));
        if (pattern.contains('$' + plain + '$'))
            values.insert(plain, print(node.operands[index]));
    }
    return filled(pattern, values);
}

QString Printer::print(const Block& block) {
    QString lines;
    for (const Statement& one : block)
        lines += statement(one);
    return lines;
}

QString Printer::nested(const Block& block) {
    return indented(block.empty() ? m_syntax.emptyBlock : print(block));
}

QString Printer::branches(const Statement& statement, const QString& opening) {
    QString lines = numbered(opening, {print(statement.value)}) + '\n';
    lines += nested(statement.body);
    if (statement.otherwise.size() == 1 && statement.otherwise[0].does == Does::If)
        return lines + branches(statement.otherwise[0], m_syntax.elseIf);
    if (!statement.otherwise.empty())
        lines += m_syntax.otherwise + '\n' + nested(statement.otherwise);
    return lines + ending();
}

QString Printer::statement(const Statement& statement) {
    if (statement.does == Does::If)
        return branches(statement, m_syntax.ifThen);
    const QString stop = m_syntax.terminator + '\n';
    const bool hasValue = statement.value.form != Form::Literal || statement.value.type != Base::Nothing;
    const QString value = hasValue ? print(statement.value) : QString();
    const QString& variable = statement.target.name;
    QString opening;
    switch (statement.does) {
    case Does::Let: return numbered(m_syntax.let, {variable, value, typeCode(statement.target.type)}) + stop;
    case Does::Assign: return print(statement.target) + " = " + value + stop;
    case Does::Return: return (hasValue ? "return " + value : "return") + stop;
    case Does::While: opening = numbered(m_syntax.whileDo, {value}); break;
    case Does::ForEachState: opening = numbered(m_syntax.forEachState, {variable}); break;
    case Does::ForEachMember: opening = numbered(m_syntax.forEachMember, {variable, value}); break;
    default: return value + stop;
    }
    return opening + '\n' + nested(statement.body) + ending();
}

QString Printer::comment(const QString& text) {
    static const QRegularExpression lineBreak(R"(\r\n|[\n\r\x{b}\x{c}\x{85}\x{2028}\x{2029}])");
    static const QRegularExpression invisible(R"([\p{Cc}\p{Cf}])");
    static const QRegularExpression trailingSpace(R"(\s+$)", QRegularExpression::UseUnicodePropertiesOption);
    if (text.trimmed().isEmpty())
        return {};
    QString lines;
    for (QString line : text.split(lineBreak))
        for (QString part : wrapped(line.replace(invisible, " ")))
            lines +=
                QString(m_syntax.comment + ' ' + commentLine(part.remove(trailingSpace))).remove(trailingSpace) + '\n';
    return lines;
}

QString Printer::definition(const Function& function) {
    const QString opening = comment(function.comment) + heading(function) + '\n';
    return opening + nested(function.body) + ending();
}

QString Printer::definitions(std::initializer_list<Family> families) {
    QString lines;
    for (const Family family : families) {
        QHash<QString, QString> byState;
        for (const Function& function : m_module.functions)
            if (function.name.family == family)
                (family == Family::State ? byState[function.name.subject] : lines) += definition(function) + '\n';
        for (const StateInfo& state : m_module.states)
            if (family == Family::State && (byState.contains(state.name) || !state.note.isEmpty()))
                lines += comment("==== " + state.name + " ====") + comment(state.note) + '\n' + byState[state.name];
    }
    return lines;
}

QStringList Printer::parameterNames(const Function& function) const {
    return namesOf(function.parameters);
}

QString Printer::banner() {
    const QString note = m_module.note.isEmpty() ? QString() : "\n\n" + m_module.note;
    return comment(m_module.name + ", exported from Sandtable. Change the machine there and export it again." + note);
}

std::vector<HostMethod> Printer::distinctHostMethods() const {
    std::vector<HostMethod> methods;
    for (const HostMethod& method : m_module.host) {
        const int known = indexNamed(methods, method.name);
        if (known < 0)
            methods.push_back(method);
        else if (method.parameterNames.size() > methods[known].parameterNames.size())
            methods[known] = method;
    }
    std::ranges::sort(methods, {}, [](const HostMethod& method) { return std::pair(method.role, method.name); });
    return methods;
}

QString Printer::typeName(Type type) const {
    return type.base == Base::Enum ? m_module.enums[type.enumIndex].name : expr::baseTypeName(type.base);
}

QStringList Printer::groupsWithInterface() const {
    QStringList groups = QStringList{"parameters", "variables", "isOverridden"} + m_module.groups();
    groups.removeDuplicates();
    return groups;
}

QString Printer::hostSummary(const std::function<QString(const QString&)>& spell) {
    QString lines;
    for (const HostMethod& method : distinctHostMethods()) {
        const bool hasOneType = method.result != Base::Nothing && method.role != Role::GetShared;
        lines += comment("  " + (spell ? spell(method.name) : method.name) + '(' + method.parameterNames.join(", ") +
                         ')' + (hasOneType ? " -> " + typeName(method.result) : QString()) +
                         (method.note.isEmpty() ? QString() : ": " + method.note));
    }
    return lines.isEmpty() ? lines : comment("The host has these methods:") + lines;
}

QString Printer::sharedReadsCode(const QString& pattern) {
    QString code;
    for (const SharedVariable& variable : m_module.sharedVariables)
        code += filled(pattern, {{"name", print(text(variable.name))}, {"question", print(variable.question)}});
    return code;
}

QString Printer::defaultsCode() {
    QString code;
    for (const FieldCode& field : fieldsIn("defaultOf"))
        if (!isUnset(field.initial.value))
            code += fieldCode("parameters", field.name) + " = " + fieldCode(field.group, field.name) +
                    m_syntax.terminator + '\n';
    return code;
}

std::vector<FieldCode> Printer::fieldsIn(const QString& group) const {
    std::vector<FieldCode> found;
    std::ranges::copy_if(m_module.fields, std::back_inserter(found),
                         [&](const FieldCode& field) { return field.group == group; });
    return found;
}

} // namespace sandtable::codegen
