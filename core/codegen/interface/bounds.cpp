#include "codegen/interface/building.h"
#include "compiler/arithmetic.h"

#include <cmath>
#include <limits>

namespace sandtable::codegen {
namespace {

using expr::Operator;

/// Inclusive. The default is any number.
struct Bounds {
    double low = -std::numeric_limits<double>::infinity();
    double high = std::numeric_limits<double>::infinity();

    bool isFinite() const { return std::isfinite(low) && std::isfinite(high); }
    bool hasZero() const { return low <= 0 && high >= 0; }
    Bounds negated() const { return {-high, -low}; }
};

bool boundsAllowNoAnswer(Operator operation, Bounds a, Bounds b) {
    if (operation == Operator::Add || operation == Operator::Subtract) {
        const Bounds added = operation == Operator::Add ? b : b.negated();
        return std::isnan(a.high + added.low) || std::isnan(a.low + added.high);
    }
    if (operation == Operator::Multiply)
        return (a.hasZero() && !b.isFinite()) || (b.hasZero() && !a.isFinite());
    return operation == Operator::Divide ? !a.isFinite() && !b.isFinite() : !a.isFinite() || !b.isFinite();
}

Bounds boundsAround(std::initializer_list<double> values) {
    if (std::ranges::any_of(values, [](double value) { return std::isnan(value); }))
        return {};
    return {std::min(values), std::max(values)};
}

/// Rounding keeps order, so the results at the corners bound all others.
Bounds boundsOfResult(Operator operation, Bounds a, Bounds b) {
    if (boundsAllowNoAnswer(operation, a, b))
        return {};
    if (operation == Operator::Modulo || (operation == Operator::Divide && b.hasZero()))
        return {};
    const auto at = [&](double x, double y) { return engine::calculate(operation, x, y); };
    return boundsAround({at(a.low, b.low), at(a.low, b.high), at(a.high, b.low), at(a.high, b.high)});
}

Bounds boundsOfRandom(Bounds low, Bounds high) {
    const Bounds span = boundsOfResult(Operator::Subtract, high, low);
    return boundsOfResult(Operator::Add, low, boundsOfResult(Operator::Multiply, span, {0, 1}));
}

Bounds boundsOf(const ir::Expr& node);

Bounds boundsOfPrimitive(const ir::Expr& node) {
    using ir::Primitive;
    const auto operand = [&](std::size_t position) {
        return position < node.operands.size() ? boundsOf(node.operands[position]) : Bounds();
    };
    const Bounds a = operand(0);
    const Bounds b = operand(1);
    constexpr double longestSeconds = 1e13;
    switch (node.primitive) {
    case Primitive::Seconds: return {-longestSeconds, longestSeconds};
    case Primitive::Min: return {std::min(a.low, b.low), std::min(a.high, b.high)};
    case Primitive::Max: return {std::max(a.low, b.low), std::max(a.high, b.high)};
    case Primitive::Between: return boundsOfRandom(a, b);
    case Primitive::Abs: return {0, std::max(std::abs(a.low), std::abs(a.high))};
    case Primitive::Floor: return {std::floor(a.low), std::floor(a.high)};
    case Primitive::Choose: {
        const Bounds c = operand(2);
        return boundsAround({b.low, b.high, c.low, c.high});
    }
    case Primitive::Sqrt: return {0, std::max(a.high, 1.0)};
    case Primitive::Sine: return {0, 1};
    case Primitive::XOf:
    case Primitive::YOf:
    case Primitive::PointAt:
    case Primitive::Element:
    case Primitive::SetElement:
    case Primitive::Now:
    case Primitive::Milliseconds:
    case Primitive::HasElapsed: break;
    }
    return {};
}

Bounds boundsOf(const ir::Expr& node) {
    if (node.type != expr::Base::Number)
        return {};
    if (node.form == ir::Form::Constant)
        return {node.constant.number(), node.constant.number()};
    if (node.form == ir::Form::Operation)
        return node.operation == Operator::Negate
                   ? boundsOf(node.operands[0]).negated()
                   : boundsOfResult(node.operation, boundsOf(node.operands[0]), boundsOf(node.operands[1]));
    return node.form == ir::Form::Primitive ? boundsOfPrimitive(node) : Bounds();
}

} // namespace

bool mayHaveNoAnswer(const ir::Expr& node) {
    if (node.form == ir::Form::Primitive)
        return !boundsOf(node).isFinite();
    return node.type == expr::Base::Number && node.operands.size() == 2 &&
           boundsAllowNoAnswer(node.operation, boundsOf(node.operands[0]), boundsOf(node.operands[1]));
}

} // namespace sandtable::codegen
