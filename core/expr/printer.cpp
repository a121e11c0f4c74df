#include "base/text.h"
#include "expr/syntax.h"

namespace sandtable::expr {
namespace {

QString operandText(const Node& operand, int loosestBare) {
    const bool bare = operand.kind != Kind::Operation || precedenceOf(operand.op) >= loosestBare;
    return bare ? print(operand) : '(' + print(operand) + ')';
}

QString operationText(const Node& node) {
    const QString sign = signOf(node.op) + (node.op == Operator::Not ? " " : "");
    const int precedence = precedenceOf(node.op);
    if (node.operands.size() == 1)
        return sign + operandText(node.operands[0], precedence);
    return operandText(node.operands[0], precedence) + ' ' + sign + ' ' + operandText(node.operands[1], precedence + 1);
}

} // namespace

QString quoted(const QString& text) {
    QString escaped = text;
    escaped.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n").replace('\r', "\\r").replace('\t', "\\t");
    return '"' + escaped + '"';
}

QString spelt(const QString& name) {
    return isName(name) ? name : '`' + quoted(name).mid(1).chopped(1).replace('`', "\\`") + '`';
}

QString print(const Node& node) {
    switch (node.kind) {
    case Kind::Bool: return node.number != 0 ? "true" : "false";
    case Kind::Number: return numberText(node.number);
    case Kind::Text: return quoted(node.text);
    case Kind::Member: return spelt(node.text) + '.' + spelt(node.member);
    case Kind::Operation: return operationText(node);
    case Kind::Assignment: return print(node.operands[0]) + " = " + print(node.operands[1]);
    case Kind::Delay: return print(node.operands[0]) + " after " + print(node.operands[1]);
    case Kind::Cancel: return "cancel " + print(node.operands[0]);
    case Kind::Name: break;
    }
    QStringList arguments;
    for (const Node& argument : node.operands)
        arguments << print(argument);
    return arguments.isEmpty() ? spelt(node.text) : spelt(node.text) + '(' + arguments.join(", ") + ')';
}

} // namespace sandtable::expr
