#include "codegen/printing/code_printer.h"

#include "base/lists.h"
#include "compiler/ir/build.h"

namespace sandtable::codegen {
namespace {

QString signOf(Operator operation, const Syntax& syntax) {
    switch (operation) {
    case Operator::Or: return syntax.logicalOr;
    case Operator::And: return syntax.logicalAnd;
    case Operator::Not: return syntax.logicalNot;
    case Operator::Equal: return syntax.equal;
    case Operator::NotEqual: return syntax.notEqual;
    case Operator::Less:
    case Operator::LessEqual:
    case Operator::Greater:
    case Operator::GreaterEqual:
    case Operator::Add:
    case Operator::Subtract:
    case Operator::Negate:
    case Operator::Multiply:
    case Operator::Divide: return expr::signOf(operation);
    case Operator::Modulo: break;
    }
    throw std::logic_error("a helper spells the remainder out");
}

bool isJunction(const Expr& node) {
    return node.form == Form::Operation && (node.operation == Operator::And || node.operation == Operator::Or);
}

/// Where only its truth matters, nothing counts as false in every language.
Expr forItsTruth(const Expr& node) {
    if (is(node, Foreign::Given) && ir::isTruth(node.operands[1], false))
        return node.operands[0];
    Expr result = node;
    if (isJunction(node))
        std::ranges::transform(node.operands, result.operands.begin(), forItsTruth);
    return result;
}

} // namespace

QString CodePrinter::comment(const QString& text) {
    QString lines;
    for (const QString& line : commentLines(text))
        lines += m_syntax.comment + (line.isEmpty() ? line : ' ' + commentLine(line)) + '\n';
    return lines;
}

QString CodePrinter::condition(const Expr& expression) {
    return print(forItsTruth(expression));
}

QStringList CodePrinter::operands(const Expr& node) {
    QStringList printed;
    for (const Expr& argument : node.operands)
        printed << print(argument);
    return printed;
}

QString CodePrinter::operand(const Expr& expression, int loosestBare) {
    const bool isSpelled =
        (expression.form == Form::Primitive || expression.form == Form::Foreign) && !is(expression, Foreign::Literal);
    if (isSpelled && spellingOf(expression).pattern == "$1$")
        return operand(expression.operands[0], loosestBare);
    const QString code = print(expression);
    int precedence = code.startsWith('-') ? expr::precedenceOf(Operator::Negate) : simplePrecedence;
    if (expression.form == Form::Operation)
        precedence = expr::precedenceOf(expression.operation);
    else if (isSpelled && spellingOf(expression).bindsLike)
        precedence = expr::precedenceOf(*spellingOf(expression).bindsLike);
    return precedence >= loosestBare ? code : '(' + code + ')';
}

/// One real operand keeps the designer's arithmetic out of integers. Nothing if it has one already.
std::optional<QString> CodePrinter::inReals(const Expr& node) {
    const auto canWrap = [](const Expr& part) {
        return part.form == Form::Operation && part.isDesigners && part.type == Base::Number &&
               part.operands.size() == 2;
    };
    const auto isReal = [&](const Expr& part) {
        return canWrap(part) || (part.form == Form::Operation && part.operation == Operator::Divide);
    };
    if (!canWrap(node) || node.operation == Operator::Divide || std::ranges::any_of(node.operands, isReal))
        return std::nullopt;
    const int precedence = expr::precedenceOf(node.operation);
    QStringList sides{operand(node.operands[0], precedence), operand(node.operands[1], precedence + 1)};
    const auto constant = std::ranges::find(node.operands, Form::Constant, &Expr::form);
    if (constant != node.operands.end())
        sides[constant - node.operands.begin()] = floatText(constant->constant.number());
    else
        sides[0] = "1.0 * " + operand(node.operands[0], expr::precedenceOf(Operator::Multiply) + 1);
    return sides.join(node.operation == Operator::Add ? " + " : node.operation == Operator::Subtract ? " - " : " * ");
}

/// Brackets go wherever languages disagree on precedence, or a compiler would warn.
QString CodePrinter::operationCode(const Expr& node) {
    if (const auto code = m_syntax.hasIntegers ? inReals(node) : std::nullopt)
        return *code;
    const Operator op = node.operation;
    if (node.operands.size() == 1)
        return signOf(op, m_syntax) + operand(forItsTruth(node.operands[0]), simplePrecedence);
    const int precedence = expr::precedenceOf(op);
    const auto side = [&](const Expr& part, bool isLeft) {
        if (isJunction(node))
            return operand(part,
                           isJunction(part) && part.operation == op ? precedence : expr::precedenceOf(Operator::Not));
        return operand(part, isLeft && node.type == Base::Number ? precedence : precedence + 1);
    };
    const QString left = side(node.operands[0], true);
    return left + ' ' + signOf(op, m_syntax) + ' ' + side(node.operands[1], false);
}

QString CodePrinter::elementPattern(const Expr& place) const {
    return place.form == Form::Constant ? "$1$[" + QString::number(place.constant.number() + m_syntax.firstIndex) + ']'
                                        : m_syntax.element;
}

Spelling CodePrinter::spellingOf(const Expr& node) {
    using ir::Primitive;
    if (node.form == Form::Foreign)
        return m_syntax.foreign(static_cast<Foreign>(node.index));
    switch (node.primitive) {
    case Primitive::Choose: return m_syntax.choose;
    case Primitive::Floor: return m_syntax.floor;
    case Primitive::Abs: return m_syntax.abs;
    case Primitive::Min: return m_syntax.min;
    case Primitive::Max: return m_syntax.max;
    case Primitive::Sqrt: return m_syntax.sqrt;
    case Primitive::XOf: return m_syntax.xOf;
    case Primitive::YOf: return m_syntax.yOf;
    case Primitive::PointAt: return m_syntax.pointAt;
    case Primitive::Element: return elementPattern(node.operands[1]);
    case Primitive::SetElement: return elementPattern(node.operands[1]) + " = $3$";
    case Primitive::Sine:
    case Primitive::Between:
    case Primitive::Now:
    case Primitive::Milliseconds:
    case Primitive::Seconds:
    case Primitive::HasElapsed: break;
    }
    throw std::logic_error("expandArithmetic() should have spelt this out");
}

QString CodePrinter::spelled(const Expr& node) {
    const QString pattern = spellingOf(node).pattern;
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

QString CodePrinter::print(const Block& block) {
    QString lines;
    for (const Statement& one : block)
        lines += statement(one);
    return lines;
}

QString CodePrinter::nested(const Block& block) {
    ++m_depth;
    const QString lines = print(block);
    --m_depth;
    return lines.isEmpty() ? m_syntax.emptyBlock : lines;
}

/// Nothing unless each fits a line.
std::optional<QString> CodePrinter::shortBranches(const QList<Branch>& branches, const QString& otherwise) const {
    QStringList lines;
    for (const auto& [test, body] : branches)
        lines << numbered(lines.isEmpty() ? m_syntax.ifThen : m_syntax.elseIf, {test}) + ' ' + body.trimmed();
    if (!otherwise.isEmpty())
        lines << m_syntax.otherwise + ' ' + otherwise.trimmed();
    lines.last() += ' ' + m_syntax.end;
    const auto fits = [this](const QString& line) {
        constexpr int widest = 124;
        return !line.contains('\n') && 4 * m_depth + line.size() <= widest && line.count(" then ") <= 1 &&
               !line.startsWith("else if");
    };
    return std::ranges::all_of(lines, fits) ? std::optional(lines.join('\n') + '\n') : std::nullopt;
}

QString CodePrinter::branchesCode(const QList<Branch>& branches, const QString& otherwise) const {
    if (const auto lines = m_syntax.hasShortBranches ? shortBranches(branches, otherwise) : std::nullopt)
        return *lines;
    QString lines;
    for (const auto& [test, body] : branches)
        lines += numbered(lines.isEmpty() ? m_syntax.ifThen : m_syntax.elseIf, {test}) + '\n' + indented(body);
    if (!otherwise.isEmpty())
        lines += m_syntax.otherwise + '\n' + indented(otherwise);
    return lines + ending();
}

QString CodePrinter::switchCode(const Statement& switching) {
    const QString subject = print(switching.value);
    if (!m_syntax.hasSwitch) {
        QList<Branch> branches;
        for (const ir::Arm& arm : switching.arms)
            branches << Branch(subject + ' ' + m_syntax.equal + ' ' + print(arm.when), nested(arm.body));
        return branchesCode(branches, switching.body.empty() ? QString() : nested(switching.body));
    }
    const auto caseCode = [&](const QString& label, const Block& body) {
        const QString lines =
            indented(nested(body) + (!body.empty() && body.back().does == Does::Return ? "" : "break;"));
        const bool declares = std::ranges::count(body, Does::Declare, &Statement::does) > 0;
        return body.empty() ? label + " break;\n" : declares ? label + " {\n" + lines + "}\n" : label + '\n' + lines;
    };
    QString cases;
    for (const ir::Arm& arm : switching.arms)
        cases += caseCode("case " + print(arm.when) + ':', arm.body);
    return "switch (" + subject + ") {\n" + indented(cases + caseCode("default:", switching.body)) + "}\n";
}

QString CodePrinter::statement(const Statement& statement) {
    const QString stop = m_syntax.terminator + '\n';
    const Expr& value = statement.value;
    const auto loop = [&](const QString& opening) {
        return opening + '\n' + indented(nested(statement.body)) + ending();
    };
    switch (statement.does) {
    case Does::Assign: return print(statement.target) + " = " + print(value) + stop;
    case Does::Declare:
        return numbered(m_syntax.declare, {print(statement.target), print(value), typeCode(statement.target.type)}) +
               stop;
    case Does::Return: return (value.type == Base::Nothing ? "return" : "return " + print(value)) + stop;
    case Does::Switch: return switchCode(statement);
    case Does::While: return loop(numbered(m_syntax.whileDo, {condition(value)}));
    case Does::ForEach:
        return loop(numbered(is(value, Foreign::States) || is(value, Foreign::Leaves) ? m_syntax.forEachState
                                                                                      : m_syntax.forEachMember,
                             {print(statement.target), print(value), typeCode(statement.target.type)}));
    case Does::If: {
        QList<Branch> branches;
        for (const ir::Arm& arm : statement.arms)
            branches << Branch{condition(arm.when), nested(arm.body)};
        return branchesCode(branches, statement.body.empty() ? QString() : nested(statement.body));
    }
    case Does::Evaluate: break;
    }
    const Expr& call = is(value, Foreign::Given) && !hasEffects(value.operands[1]) ? value.operands[0] : value;
    const QString code = print(call);
    const bool isCall = call.form == Form::Call || call.form == Form::Service;
    if (call.type != Base::Nothing && (!isCall || m_syntax.discardsResults))
        return numbered(m_syntax.discard, {code}) + stop;
    return code.isEmpty() || code.endsWith('\n') ? code : code + stop;
}

} // namespace sandtable::codegen
