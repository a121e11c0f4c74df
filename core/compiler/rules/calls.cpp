// The designer's own functions, queries and curves.

#include "base/lists.h"
#include "compiler/rules/lowering.h"

namespace sandtable::ir {
namespace {

/// The member with the highest finite score among those whose `when` holds; the earlier on a tie.
Block query(const Expressions& inside, const ThinVector<Expr>& parameters) {
    Lowering& lowering = inside.lowering;
    const engine::FunctionCode& code = lowering.program.functions[inside.function];
    const auto own = [&](const char* name, Type type) {
        return lowering.module.add(Variable{name, type, code.definition.name});
    };
    const Expr member = localsOf(lowering, inside.function).back();
    const Expr list = own("candidates", lowering.program.code[code.each].type);
    const Expr found = own("found", code.type);
    const Expr score = own("score", Base::Number);
    const Expr best = own("best", Base::Number);
    // Half of the largest number is below this, and half of infinity is not.
    const Expr isFinite = below(over(primitive(Primitive::Abs, {score}), number(2)), number(1e308));
    Block competing = code.score == none ? when(isMissing(found), assign(found, member))
                                         : assign(score, inside.value(code.score)) +
                                               when(both(isFinite, either(isMissing(found), below(best, score))),
                                                    assign(found, member) + assign(best, score));
    return assign(list, inside.value(code.each)) + assign(found, constant({}, code.type)) + assign(best, number(0)) +
           forEach(member, list, when(inside.condition(code.when), std::move(competing))) +
           lowering.mark(Mark::Queried, inside.function, parameters) + give(found);
}

} // namespace

const ThinVector<Expr>& localsOf(Lowering& lowering, int function) {
    const engine::FunctionCode& code = lowering.program.functions[function];
    const auto [found, isNew] = lowering.locals.try_emplace(function);
    for (int index = 0; isNew && index < countOf(code.parameters); ++index)
        found->second.push_back(lowering.local(code.definition.parameters[index].name, code.parameters[index]));
    if (isNew && code.each != none)
        found->second.push_back(lowering.local(code.definition.each.name, code.type));
    return found->second;
}

Expr callOfFunction(const Expressions& from, int function, ThinVector<Expr> arguments) {
    Lowering& lowering = from.lowering;
    const engine::FunctionCode& code = lowering.program.functions[function];
    const auto make = [&](Function& made) {
        // One of the document's functions is no part of the machine, which is then blamed as a whole.
        const bool isOwn = code.declared < lowering.program.machine.functions.size();
        const Expressions inside{
            .lowering = lowering, .user = isOwn ? Item{Part::Function, code.declared} : Item(), .function = function};
        made.parameters = localsOf(lowering, function);
        made.parameters.resize(code.parameters.size());
        made.body = code.each == none ? give(inside.value(code.value)) : query(inside, made.parameters);
        made.comment = code.definition.note;
    };
    return lowering.resultOf(Role::OwnFunction, function, code.type, make, std::move(arguments));
}

Expr callOfCurve(Lowering& lowering, int curve, Expr argument) {
    const auto make = [&](Function& made) {
        const QList<QPointF>& points = lowering.program.curves[curve].points;
        const Expr x = lowering.local("x", Base::Number);
        made.parameters = {x};
        made.body =
            when(operation(Operator::LessEqual, {x, number(points.first().x())}), give(number(points.first().y())));
        for (int index = 1; index < points.size(); ++index) {
            const QPointF from = points[index - 1];
            const QPointF step = points[index] - from;
            const Expr rise = designers(times(number(step.y()), from.x() == 0 ? x : minus(x, number(from.x()))));
            made.body +=
                when(below(x, number(points[index].x())),
                     give(step.y() == 0 ? number(from.y()) : plus(number(from.y()), over(rise, number(step.x())))));
        }
        made.body += give(number(points.last().y()));
        made.comment = lowering.program.curves[curve].note;
    };
    return lowering.resultOf(Role::OwnCurve, curve, Base::Number, make, {std::move(argument)});
}

} // namespace sandtable::ir
