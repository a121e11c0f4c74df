// What the parts of a score contribute.

#include "base/tr.h"
#include "debug/why/conditions.h"

namespace sandtable::debug {
namespace {

using engine::Instruction;
using engine::Op;
using expr::Node;
using expr::Operator;

/// Walks the typed and the compiled form of a number together.
class Factors {
public:
    Factors(engine::Evaluator& evaluator, const Spelling& spelling) : m_evaluator(evaluator), m_spelling(spelling) {}

    QStringList lines;

    /// The parts of a sum or product one under the other, or else the whole.
    void addParts(const Node& node, const Instruction& code, int depth) {
        if (!isChain(code)) {
            addPart({}, node, code, depth);
            return;
        }
        const std::span<const Instruction> sides = operandsOf(code);
        if (isChain(sides[0]) && expr::precedenceOf(sides[0].operation) == expr::precedenceOf(code.operation))
            addParts(node.operands[0], sides[0], depth);
        else
            addPart({}, node.operands[0], sides[0], depth);
        addPart(signFor(code.operation), node.operands[1], sides[1], depth);
    }

private:
    static bool isChain(const Instruction& code) {
        return code.op == Op::Operation && !signFor(code.operation).isEmpty();
    }

    static QString signFor(Operator operation) {
        return operation == Operator::Add        ? "+ "
               : operation == Operator::Subtract ? "− "
               : operation == Operator::Multiply ? "× "
               : operation == Operator::Divide   ? "÷ "
                                                 : "";
    }

    std::span<const Instruction> operandsOf(const Instruction& code) const {
        return m_evaluator.program().codeIn(code.operands);
    }

    QString valueOf(const Instruction& code) const { return recalledText(m_evaluator, code, m_spelling); }
    void addPart(const QString& sign, const Node& node, const Instruction& code, int depth) {
        constexpr int deepest = 3;
        QString line = QString(4 * depth, ' ') + sign + valueOf(code);
        if (code.op != Op::Constant)
            line += Tr::tr(" from %1").arg(expr::print(node));
        if (code.op == Op::Curve && operandsOf(code)[0].op != Op::Constant)
            line += Tr::tr(" at %1").arg(valueOf(operandsOf(code)[0]));
        lines << line;
        if (depth == deepest)
            return;
        if (const engine::FunctionCode* function = functionToLookInto(m_evaluator, code)) {
            const InsideCall call(m_evaluator, code);
            addParts(expr::parseExpression(function->definition.value).tree,
                     m_evaluator.program().code[function->value], depth + 1);
        } else if (isChain(code)) {
            addParts(node, code, depth + 1);
        }
    }

    engine::Evaluator& m_evaluator;
    const Spelling& m_spelling;
};

} // namespace

QStringList factorsOf(engine::Evaluator& evaluator, int node, const QString& source, const Spelling& spelling) {
    if (node == engine::none)
        return {};
    const Instruction& code = evaluator.program().code[node];
    Factors factors(evaluator, spelling);
    factors.addParts(expr::parseExpression(source).tree, code, 0);
    return factors.lines.size() > 1 || code.op == Op::Curve ? factors.lines : QStringList();
}

} // namespace sandtable::debug
