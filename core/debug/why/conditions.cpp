#include "debug/why/conditions.h"

#include "base/tr.h"

namespace sandtable::debug {
namespace {

using engine::Instruction;
using engine::Op;
using expr::Node;
using expr::Operator;

/// A comparison for people. `isSwapped` reads it from right to left.
QString comparisonSign(Operator op, bool isSwapped, bool isNegated) {
    if (op == Operator::Equal || op == Operator::NotEqual)
        return (op == Operator::Equal) != isNegated ? "=" : "≠";
    const bool isLess = (op == Operator::Less || op == Operator::LessEqual) != (isSwapped != isNegated);
    const bool isStrict = (op == Operator::Less || op == Operator::Greater) != isNegated;
    return isLess ? (isStrict ? "<" : "≤") : (isStrict ? ">" : "≥");
}

/// Walks the typed and the compiled form of a condition together; their operations have the same shape.
class Accountant {
public:
    Accountant(engine::Evaluator& evaluator, const QString& source, const Spelling& spelling)
        : m_program(evaluator.program()), m_evaluator(evaluator), m_source(source), m_spelling(spelling) {}

    /// `wanted` is the value that would help the whole to hold.
    Account of(const Node& node, const Instruction& code, bool wanted) const {
        if (const engine::FunctionCode* function = functionToLookInto(m_evaluator, code))
            return insideFunction(node, code, *function, wanted);
        if (code.op == Op::Language && (code.word == Word::Succeeded || code.word == Word::Failed))
            return leaf(node, code, wanted, outcomeText(code), 1);
        if (code.op != Op::Operation)
            return leaf(node, code, wanted, Tr::tr("%1 is %2").arg(expr::print(node), valueOf(code)), 1);
        const std::span<const Instruction> operands = m_program.codeIn(code.operands);
        if (code.operation == Operator::Not)
            return of(node.operands[0], operands[0], !wanted);
        if (expr::isComparison(code.operation))
            return comparison(node, code, wanted);
        const Account a = of(node.operands[0], operands[0], wanted);
        const Account b = of(node.operands[1], operands[1], wanted);
        const bool needsBoth = (code.operation == Operator::And) == wanted;
        const double gap = needsBoth ? a.gap + b.gap : std::min(a.gap, b.gap);
        // What decided it: the first part if that was enough, and otherwise those that agree with the outcome.
        if ((a.gap > 0) == needsBoth)
            return {a.text, a.failing, gap, a.details};
        if ((b.gap > 0) == needsBoth)
            return {b.text, b.failing, gap, b.details};
        return {Tr::tr("%1, and %2").arg(a.text, b.text), a.failing + b.failing, gap, a.details + b.details};
    }

private:
    QString valueOf(const Instruction& code) const { return recalledText(m_evaluator, code, m_spelling); }
    QString outcomeText(const Instruction& code) const {
        const bool holds = m_evaluator.recall(code).value_or(engine::Value()).truth();
        const QString text = code.word == Word::Succeeded
                                 ? (holds ? Tr::tr("%1 has succeeded") : Tr::tr("%1 has not succeeded"))
                                 : (holds ? Tr::tr("%1 has failed") : Tr::tr("%1 has not failed"));
        return text.arg(m_program.nameOf(code.index));
    }

    Account insideFunction(const Node& node, const Instruction& code, const engine::FunctionCode& function,
                           bool wanted) const {
        const Account inside = [&] {
            const InsideCall call(m_evaluator, code);
            const QString& source = function.definition.value;
            return Accountant(m_evaluator, source, m_spelling)
                .of(expr::parseExpression(source).tree, m_program.code[function.value], wanted);
        }();
        Account account =
            leaf(node, code, wanted, Tr::tr("%1 is %2, as %3").arg(expr::print(node), valueOf(code), inside.text),
                 inside.gap);
        account.details = inside.details;
        return account;
    }

    Account leaf(const Node& node, const Instruction& code, bool wanted, const QString& text, double gap) const {
        const std::optional<engine::Value> value = m_evaluator.recall(code);
        if (value && value->truth() == wanted)
            return {text};
        return {text, {m_source.mid(node.span.begin, node.span.end - node.span.begin)}, std::max(gap, 1e-9)};
    }

    Account comparison(const Node& node, const Instruction& code, bool wanted) const {
        const std::span<const Instruction> sides = m_program.codeIn(code.operands);
        const int subject = sides[0].op == Op::Constant ? 1 : 0;
        const Instruction& bound = sides[1 - subject];
        QString limit = expr::print(node.operands[1 - subject]);
        if (bound.op != Op::Constant && limit != valueOf(bound))
            limit += " (" + valueOf(bound) + ')';
        const bool isMet = m_evaluator.recall(code).value_or(engine::Value::ofTruth(!wanted)).truth() == wanted;
        const QString text = (isMet ? Tr::tr("%1 is %2, which is %3 %4") : Tr::tr("%1 is %2, needs %3 %4"))
                                 .arg(expr::print(node.operands[subject]), valueOf(sides[subject]),
                                      comparisonSign(code.operation, subject == 1, !wanted), limit);
        const auto number = [&](const Instruction& side) {
            return m_evaluator.recall(side).value_or(engine::Value()).number();
        };
        const bool isKnown = m_evaluator.recall(code) || !m_evaluator.wasUnknown();
        Account account =
            leaf(node, code, wanted, text,
                 bound.type == expr::Base::Number && isKnown ? gapBetween(number(sides[0]), number(sides[1])) : 1);
        for (int side = 0; side < 2; ++side)
            if (sides[side].op == Op::Call || sides[side].op == Op::Curve)
                account.details +=
                    factorsOf(m_evaluator, code.operands.first + side, expr::print(node.operands[side]), m_spelling);
        return account;
    }

    const engine::Program& m_program;
    engine::Evaluator& m_evaluator;
    const QString& m_source;
    const Spelling& m_spelling;
};

} // namespace

QString recalledText(engine::Evaluator& evaluator, const Instruction& code, const Spelling& spelling) {
    const std::optional<engine::Value> value = evaluator.recall(code);
    return value ? spelling(*value, code.type) : evaluator.wasUnknown() ? Tr::tr("unknown") : Tr::tr("left to chance");
}

Account accountFor(engine::Evaluator& evaluator, int node, const QString& source, const Spelling& spelling) {
    if (node == engine::none)
        return {};
    return Accountant(evaluator, source, spelling)
        .of(expr::parseExpression(source).tree, evaluator.program().code[node], true);
}

InsideCall::InsideCall(engine::Evaluator& evaluator, const Instruction& call) : m_evaluator(evaluator) {
    std::vector<engine::Value> arguments;
    for (const Instruction& argument : evaluator.program().codeIn(call.operands))
        arguments.push_back(evaluator.recall(argument).value_or(engine::Value()));
    m_outer = evaluator.setLocals({{.function = call.index}, std::move(arguments)});
}

const engine::FunctionCode* functionToLookInto(engine::Evaluator& evaluator, const Instruction& node) {
    const engine::FunctionCode* function = node.op == Op::Call ? &evaluator.program().functions[node.index] : nullptr;
    return function && function->value != engine::none && evaluator.recall(node) ? function : nullptr;
}

double gapBetween(double a, double b) {
    const double off = std::abs(a - b);
    return std::isfinite(off) ? off / (off + std::max(1.0, std::abs(b))) : 1;
}

} // namespace sandtable::debug
