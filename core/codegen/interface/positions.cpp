#include "codegen/interface/building.h"

namespace sandtable::codegen {
namespace {

using ir::Primitive;

Expr isNowhere(const Expr& position) {
    return foreign(Foreign::IsMissing, Base::Bool, {position});
}

int addPositionFunction(Module& module, const QString& name, ThinVector<Expr> parameters, Type result, Block body) {
    return module.code.add(Function{.role = ir::Role::PositionWord,
                                    .name = name,
                                    .body = std::move(body),
                                    .parameters = std::move(parameters),
                                    .result = result,
                                    .isPure = true});
}

int addSameness(Module& module) {
    const Expr a = local(module, "a", Base::Position);
    const Expr b = local(module, "b", Base::Position);
    const auto agreeIn = [&](Primitive axis) { return equal(ir::primitive(axis, {a}), ir::primitive(axis, {b})); };
    return addPositionFunction(module, "is same position", {a, b}, Base::Bool,
                               when(either(isNowhere(a), isNowhere(b)), give(both(isNowhere(a), isNowhere(b)))) +
                                   give(both(agreeIn(Primitive::XOf), agreeIn(Primitive::YOf))));
}

} // namespace

void comparePositionsByCoordinates(Module& module) {
    const int sameness = addSameness(module);
    const auto expand = [&](int /*function*/, Expr& node) {
        if (node.form != Form::Operation || node.operands[0].type != Base::Position)
            return;
        const bool isEqual = node.operation == Operator::Equal;
        ThinVector<Expr> sides = std::move(node.operands);
        // The only constant position is the missing one.
        if (const auto missing = std::ranges::find(sides, Form::Constant, &Expr::form); missing != sides.end()) {
            sides.erase(missing);
            node = foreign(isEqual ? Foreign::IsMissing : Foreign::Exists, Base::Bool, std::move(sides));
        } else {
            const Expr isSame = call(module.code, sameness, std::move(sides));
            node = isEqual ? isSame : negated(isSame);
        }
    };
    ir::forEachReachableNode(module.code, expand);
}

int addCopyOfPosition(Module& module) {
    const Expr position = local(module, "position", Base::Position);
    const Expr copy = ir::primitive(
        Primitive::PointAt, {ir::primitive(Primitive::XOf, {position}), ir::primitive(Primitive::YOf, {position})});
    return addPositionFunction(module, "copy of position", {position}, Base::Position,
                               when(isNowhere(position), give(position)) + give(copy));
}

} // namespace sandtable::codegen
