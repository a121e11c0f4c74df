#include "codegen/bounds.h"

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
    switch (operation) {
    case Operator::Add: return std::isnan(a.high + b.low) || std::isnan(a.low + b.high);
    case Operator::Subtract: return boundsAllowNoAnswer(Operator::Add, a, b.negated());
    case Operator::Multiply: return (a.hasZero() && !b.isFinite()) || (b.hasZero() && !a.isFinite());
    case Operator::Divide: return !a.isFinite() && !b.isFinite();
    case Operator::Modulo: return !a.isFinite() || !b.isFinite();
    default: return false;
    }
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
    switch (operation) {
    case Operator::Add: return boundsAround({a.low + b.low, a.high + b.high});
    case Operator::Subtract: return boundsOfResult(Operator::Add, a, b.negated());
    case Operator::Multiply: return boundsAround({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
    case Operator::Divide:
        return b.hasZero() ? Bounds() : boundsAround({a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high});
    default: return {};
    }
}

Bounds boundsOfRandom(Bounds low, Bounds high) {
    const Bounds span = boundsOfResult(Operator::Subtract, high, low);
    return boundsOfResult(Operator::Add, low, boundsOfResult(Operator::Multiply, span, {0, 1}));
}

Bounds boundsOfNode(const engine::Program& program, int index) {
    const engine::Instruction& node = program.code[index];
    const auto operand = [&](int position) { return boundsOfNode(program, node.operands.first + position); };
    const auto smaller = [](Bounds a, Bounds b) { return Bounds{std::min(a.low, b.low), std::min(a.high, b.high)}; };
    const auto larger = [](Bounds a, Bounds b) { return Bounds{std::max(a.low, b.low), std::max(a.high, b.high)}; };
    if (node.op == engine::Op::Constant)
        return {node.constant.number(), node.constant.number()};
    if (node.op == engine::Op::Operation)
        return node.operation == Operator::Negate ? operand(0).negated()
                                                  : boundsOfResult(node.operation, operand(0), operand(1));
    if (node.op != engine::Op::Language)
        return {};
    constexpr double longestSeconds = 1e13;
    switch (node.word) {
    case Word::Time:
    case Word::TimeInState: return {-longestSeconds, longestSeconds};
    case Word::Min: return smaller(operand(0), operand(1));
    case Word::Max: return larger(operand(0), operand(1));
    case Word::Clamp: return smaller(larger(operand(0), operand(1)), operand(2));
    case Word::Random: return boundsOfRandom(operand(0), operand(1));
    case Word::Abs: {
        const Bounds a = operand(0);
        return {0, std::max(std::abs(a.low), std::abs(a.high))};
    }
    case Word::Floor: {
        const Bounds a = operand(0);
        return {std::floor(a.low), std::floor(a.high)};
    }
    case Word::Choose: {
        const Bounds a = operand(1);
        const Bounds b = operand(2);
        return boundsAround({a.low, a.high, b.low, b.high});
    }
    default: return {};
    }
}

} // namespace

bool mayHaveNoAnswer(const engine::Program& program, Operator operation, int first, int second) {
    return operation >= Operator::Add &&
           boundsAllowNoAnswer(operation, boundsOfNode(program, first), boundsOfNode(program, second));
}

bool mayHaveNoRandomAnswer(const engine::Program& program, int low, int high) {
    return !boundsOfRandom(boundsOfNode(program, low), boundsOfNode(program, high)).isFinite();
}

} // namespace sandtable::codegen
