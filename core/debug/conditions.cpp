#include "debug/conditions.h"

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
    Accountant(const engine::Program& program, engine::Evaluator& evaluator, const QString& source,
               const Spelling& spelling)
        : m_program(program), m_evaluator(evaluator), m_source(source), m_spelling(spelling) {}

    /// `wanted` is the value that would help the whole to hold.
    Account of(const Node& node, const Instruction& code, bool wanted) const {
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
            return {a.text, a.failing, gap};
        if ((b.gap > 0) == needsBoth)
            return {b.text, b.failing, gap};
        return {Tr::tr("%1, and %2").arg(a.text, b.text), a.failing + b.failing, gap};
    }

private:
    QString valueOf(const Instruction& code) const {
        const std::optional<engine::Value> value = m_evaluator.recall(code);
        return value ? m_spelling(*value, code.type) : Tr::tr("left to chance");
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
        return leaf(node, code, wanted, text,
                    bound.type == expr::Base::Number ? gapBetween(number(sides[0]), number(sides[1])) : 1);
    }

    const engine::Program& m_program;
    engine::Evaluator& m_evaluator;
    const QString& m_source;
    const Spelling& m_spelling;
};

} // namespace

Account accountFor(const engine::Program& program, engine::Evaluator& evaluator, int node, const QString& source,
                   const Spelling& spelling) {
    if (node == engine::none)
        return {};
    return Accountant(program, evaluator, source, spelling)
        .of(expr::parseExpression(source).tree, program.code[node], true);
}

double gapBetween(double a, double b) {
    const double off = std::abs(a - b);
    return std::isfinite(off) ? off / (off + std::max(1.0, std::abs(b))) : 1;
}

} // namespace sandtable::debug
