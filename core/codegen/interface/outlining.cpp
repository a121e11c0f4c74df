#include "base/lists.h"
#include "codegen/interface/building.h"

namespace sandtable::codegen {
namespace {

class Outliner {
public:
    Outliner(Module& module, const Style& style) : m_module(module), m_code(module.code), m_style(style) {}

    /// Those that are called come first, so that it is known whether a call draws.
    void run() {
        for (const int function : reachable(m_code)) {
            Block body = std::move(m_code.functions[function].body);
            m_owner = m_code.functions[function];
            block(body, 0);
            m_code.functions[function].body = std::move(body);
            noteWhetherItDraws(function);
        }
    }

private:
    bool draws(const Expr& node) const {
        return (node.form == Form::Service && node.service == ir::Service::Draw) ||
               (node.form == Form::Call && m_drawing.contains(node.index));
    }

    void noteWhetherItDraws(int function) {
        if (!m_style.keepsOperandOrder)
            ir::forEachExpr(m_code.functions[function].body, [&](const Expr& node) {
                if (draws(node))
                    m_drawing << function;
            });
    }

    /// Or a return: either ties it to its function.
    bool hasLocals(std::span<const Statement> body) const {
        bool found = false;
        ir::forEachExpr(body, [&](const Expr& node) {
            found |= node.form == Form::Variable && m_code.variables[node.index].isLocal;
        });
        ir::forEachStatement(body, [&](const Statement& one) { found |= one.does == Does::Return; });
        return found;
    }

    /// Those that it reads without declaring them.
    ThinVector<Expr> outerLocalsOf(const Block& body) const {
        QSet<int> seen;
        ir::forEachStatement(body, [&](const Statement& one) {
            if (one.does == Does::Declare)
                seen << one.target.index;
        });
        ThinVector<Expr> locals;
        ir::forEachExpr(body, [&](const Expr& node) {
            if (node.form == Form::Variable && m_code.variables[node.index].isLocal && !seen.contains(node.index)) {
                seen << node.index;
                locals.push_back(node);
            }
        });
        return locals;
    }

    Expr functionOf(Block body, Type result, const QString& name, int state) {
        const ThinVector<Expr> locals = outerLocalsOf(body);
        const int function = m_code.add(
            Function{.name = name, .body = std::move(body), .parameters = locals, .result = result, .state = state});
        noteWhetherItDraws(function);
        return call(m_code, function, locals);
    }

    Expr functionOf(Block body, Type result) {
        return functionOf(std::move(body), result, "part of " + m_owner.name, m_owner.state);
    }

    /// The order of random numbers matters.
    Block inOrder(Expr& node) {
        const auto isDrawing = [this](const Expr& operand) {
            return anyNode(operand, [this](const Expr& part) { return draws(part); });
        };
        Block steps;
        if (m_style.keepsOperandOrder || !isStrict(node) || std::ranges::count_if(node.operands, isDrawing) < 2)
            return steps;
        for (Expr& operand : node.operands) {
            if (!isDrawing(operand))
                continue;
            const Expr step = local(m_module, "operand " + QString::number(steps.size() + 1), operand.type);
            steps += declare(step, std::exchange(operand, step));
        }
        return steps;
    }

    void expression(Expr& node, int depth) {
        // Lua's parser and its registers give out long before our own limit on nesting.
        constexpr int deepest = 24;
        for (Expr& operand : node.operands)
            expression(operand, depth + 1);
        const Type type = node.type;
        const bool isChoice = node.form == Form::Primitive && node.primitive == ir::Primitive::Choose;
        if (Block steps = inOrder(node); !steps.empty())
            node = functionOf(steps + (type == Base::Nothing ? evaluate(node) : give(node)), type);
        else if (isChoice && !m_style.choosesAnything && (type == Base::Bool || engine::isOpaque(type)))
            node = functionOf(when(node.operands[0], give(node.operands[1]), give(node.operands[2])), type);
        else if (depth % deepest == deepest - 1 && !node.operands.empty())
            node = functionOf(give(node), type);
    }

    /// A long think reads better, and suits compilers better, with a function for each state.
    void splitSwitch(Statement& switching) {
        constexpr int tiny = 8;
        const bool needsTable = !m_style.hasSwitch && countOf(switching.arms) > mostArmsInAChain;
        if (!needsTable && !ir::isLarger({&switching, 1}, m_style.largestSwitch))
            return;
        for (ir::Arm& arm : switching.arms) {
            if (isPlainCall(arm.body) || hasLocals(arm.body) || (!needsTable && !isLarger(arm.body, tiny)))
                continue;
            const bool isState = arm.when.type == ir::stateType;
            const QString name = (isState ? m_owner.name + " in " : "fire ") + literalText(*m_module.valueOf(arm.when));
            arm.body = evaluate(functionOf(std::move(arm.body), Base::Nothing, name,
                                           isState ? arm.when.constant.index() : m_owner.state));
        }
    }

    /// Into functions of about the size that is inlined.
    void splitBlock(Block& statements) {
        Block result;
        Block part;
        int sizeOfPart = 0;
        const auto flush = [&] {
            sizeOfPart = 0;
            if (!part.empty())
                result += isPlainCall(part) ? std::exchange(part, {})
                                            : evaluate(functionOf(std::exchange(part, {}), Base::Nothing));
        };
        for (Statement& statement : statements) {
            const bool stays = hasLocals({&statement, 1});
            const int size = stays ? 0 : ir::sizeOf({&statement, 1});
            if (stays || sizeOfPart + size > m_style.largestInlined)
                flush();
            sizeOfPart += size;
            (stays ? result : part).push_back(std::move(statement));
        }
        flush();
        statements = std::move(result);
    }

    void block(Block& statements, int depth) {
        constexpr int deepest = 30;
        // Lua allows nothing after a return.
        if (const auto last = std::ranges::find(statements, Does::Return, &Statement::does); last != statements.end())
            statements.erase(last + 1, statements.end());
        for (Statement& statement : statements) {
            // Compilers warn of a member that nothing uses.
            if (statement.does == Does::ForEach && statement.body.empty())
                statement = {Does::Evaluate, statement.value};
            ir::forEachPart(
                statement, [&](Expr& part) { expression(part, 0); }, [&](Block& inner) { block(inner, depth + 1); });
            if (statement.does == Does::Switch && m_owner.result == Base::Nothing)
                splitSwitch(statement);
        }
        if (statements.size() > 1 && isLarger(statements, 4 * m_style.largestInlined))
            splitBlock(statements);
        if (depth % deepest == deepest - 1 && !statements.empty() && !hasLocals(statements))
            statements = evaluate(functionOf(std::move(statements), Base::Nothing));
    }

    Module& m_module;
    ir::Module& m_code;
    const Style& m_style;
    Function m_owner;
    QSet<int> m_drawing;
};

} // namespace

void outline(Module& module, const Style& style) {
    Outliner(module, style).run();
}

} // namespace sandtable::codegen
