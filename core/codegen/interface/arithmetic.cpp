#include "base/lists.h"
#include "codegen/interface/building.h"

namespace sandtable::codegen {
namespace {

using enum Operator;
using ir::number;
using ir::operation;
using ir::Primitive;
using ir::primitive;

/// In Lua it would otherwise be done in integers, which wrap round.
Expr inReals(Expr arithmetic) {
    arithmetic.isDesigners = true;
    return arithmetic;
}

Expr timesAThousand(const Expr& seconds, bool mayBeLarge) {
    Expr scaled = operation(Multiply, {seconds, number(1000)});
    scaled.isDesigners = mayBeLarge;
    return primitive(Primitive::Floor, {operation(Add, {scaled, number(0.500001)})});
}

/// The helpers are defined for every machine. Those that nothing calls are not printed.
class Arithmetic {
public:
    Arithmetic(Module& module, Expr now) : m_module(module), m_now(std::move(now)) {
        const Expr a = local(module, "a", Base::Number);
        const Expr b = local(module, "b", Base::Number);
        const Expr low = local(module, "low", Base::Number);
        const Expr high = local(module, "high", Base::Number);
        const Expr fraction = local(module, "fraction", Base::Number);
        const Expr seconds = local(module, "seconds", Base::Number);
        const auto unlessByZero = [&](const Expr& result) {
            return primitive(Primitive::Choose, {equal(b, number(0)), number(0), result});
        };
        const Expr quotient = operation(Divide, {a, b});
        m_orZero = helper("orZero", {a},
                          primitive(Primitive::Choose, {foreign(Foreign::IsANumber, Base::Bool, {a}), a, number(0)}),
                          "An operation without an answer, such as infinity minus infinity, gives 0.");
        m_divide = helper("divide", {a, b}, unlessByZero(quotient), "Dividing by zero gives 0.");
        m_modulo =
            helper("modulo", {a, b},
                   unlessByZero(operation(
                       Subtract, {a, inReals(operation(Multiply, {primitive(Primitive::Floor, {quotient}), b}))})),
                   "The remainder, with the divisor's sign.");
        m_between =
            helper("between", {low, high, fraction},
                   operation(Add, {low, operation(Multiply, {inReals(operation(Subtract, {high, low})), fraction})}));
        m_milliseconds =
            helper("milliseconds", {seconds},
                   primitive(Primitive::Max,
                             {primitive(Primitive::Min, {timesAThousand(seconds, true), number(1e15)}), number(-1e15)}),
                   "Time is counted in whole milliseconds, halves rounding up.");
    }

    void expand(Expr& node) const {
        const bool isChecked = node.isDesigners && mayHaveNoAnswer(node);
        for (Expr& operand : node.operands)
            expand(operand);
        if (node.form == Form::Operation)
            node = operatorOf(std::move(node));
        else if (node.form == Form::Primitive)
            node = primitiveOf(std::move(node));
        if (isChecked)
            node = call(m_module.code, m_orZero, {node});
    }

private:
    int helper(const QString& name, ThinVector<Expr> parameters, const Expr& result, const QString& comment = {}) {
        return m_module.code.add(Function{.name = name,
                                          .body = give(result),
                                          .parameters = std::move(parameters),
                                          .result = Base::Number,
                                          .comment = comment,
                                          .isPure = true});
    }

    Expr operatorOf(Expr node) const {
        if (node.operation == Modulo)
            return call(m_module.code, m_modulo, std::move(node.operands));
        if (node.operation == Divide &&
            (node.operands[1].form != Form::Constant || node.operands[1].constant.number() == 0))
            return call(m_module.code, m_divide, std::move(node.operands));
        return node;
    }

    Expr primitiveOf(Expr node) const {
        switch (node.primitive) {
        case Primitive::Between: return call(m_module.code, m_between, std::move(node.operands));
        case Primitive::Milliseconds: return call(m_module.code, m_milliseconds, std::move(node.operands));
        case Primitive::Now: return m_now;
        case Primitive::Seconds: return operation(Divide, {node.operands[0], number(1000)});
        case Primitive::HasElapsed:
            return operation(GreaterEqual, {operation(Subtract, {m_now, node.operands[0]}), node.operands[1]});
        case Primitive::Sine: return element(foreign(Foreign::Sines, Base::Number), node.operands[0]);
        case Primitive::Sqrt:
        case Primitive::XOf:
        case Primitive::YOf:
        case Primitive::PointAt:
        case Primitive::Element:
        case Primitive::SetElement:
        case Primitive::Choose:
        case Primitive::Floor:
        case Primitive::Abs:
        case Primitive::Min:
        case Primitive::Max: break;
        }
        return node;
    }

    Module& m_module;
    Expr m_now;
    int m_orZero;
    int m_divide;
    int m_modulo;
    int m_between;
    int m_milliseconds;
};

} // namespace

Expr wholeMilliseconds(const Expr& seconds) {
    return timesAThousand(seconds, false);
}

void expandArithmetic(Module& module, const Expr& now) {
    const int own = countOf(module.code.functions);
    const Arithmetic arithmetic(module, now);
    for (int function = 0; function < own; ++function)
        ir::forEachStatement(module.code.functions[function].body, [&](Statement& statement) {
            ir::forEachPart(statement, [&](Expr& part) { arithmetic.expand(part); }, [](Block& /*inner*/) {});
        });
}

} // namespace sandtable::codegen
