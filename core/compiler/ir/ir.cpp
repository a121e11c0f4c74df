#include "compiler/ir/ir.h"

#include "base/lists.h"

namespace sandtable::ir {

int Module::find(Role role, int subject) const {
    const auto found = std::ranges::find_if(
        functions, [&](const Function& function) { return function.role == role && function.subject == subject; });
    return found == functions.end() ? none : static_cast<int>(found - functions.begin());
}

int Module::add(Function function) {
    functions.push_back(std::move(function));
    return countOf(functions) - 1;
}

Expr Module::add(const Variable& variable) {
    variables.push_back(variable);
    return {Form::Variable, variable.type, countOf(variables) - 1};
}

std::vector<int> Module::reachable() const {
    std::vector<int> roots;
    for (int function = 0; function < countOf(functions); ++function)
        if (functions[function].isRoot)
            roots.push_back(function);
    return reachableFrom(roots);
}

std::vector<int> Module::reachableFrom(const std::vector<int>& roots) const {
    std::vector<int> order;
    std::vector<bool> isSeen(functions.size());
    const std::function<void(int)> visit = [&](int function) {
        if (isSeen[function])
            return;
        isSeen[function] = true;
        forEachExpr(functions[function].body, [&](const Expr& node) {
            if (node.form == Form::Call)
                visit(node.index);
        });
        order.push_back(function);
    };
    std::ranges::for_each(roots, visit);
    return order;
}

QString nameOfState(const Program& program, int state) {
    return state == 0 ? program.topName : program.nameOf(state);
}

QString nameOfTransition(const Program& program, int transition) {
    const engine::TransitionCode& code = program.transitions[transition];
    return nameOfState(program, code.source) +
           (code.target == none ? " reaction" : " to " + program.nameOf(code.target));
}

const Arm* armFor(const Statement& switching, int value) {
    const auto valueOf = [](const Arm& arm) { return arm.when.constant.index(); };
    const auto found = std::ranges::lower_bound(switching.arms, value, {}, valueOf);
    return found != switching.arms.end() && valueOf(*found) == value ? &*found : nullptr;
}

bool anyNode(const Expr& expression, const std::function<bool(const Expr&)>& test) {
    return test(expression) ||
           std::ranges::any_of(expression.operands, [&](const Expr& operand) { return anyNode(operand, test); });
}

bool isStrict(const Expr& expression) {
    switch (expression.form) {
    case Form::Operation: return expression.operation != Operator::And && expression.operation != Operator::Or;
    case Form::Primitive: return expression.primitive != Primitive::Choose;
    case Form::Service: return expression.service != Service::Input;
    case Form::Once: return false;
    case Form::Constant:
    case Form::Slot:
    case Form::Variable:
    case Form::Call:
    case Form::Foreign:
    case Form::Mark: break;
    }
    return true;
}

bool hasEffects(const Module& module, const Expr& expression) {
    return anyNode(expression, [&](const Expr& node) {
        switch (node.form) {
        case Form::Call: return !module.functions[node.index].isPure;
        case Form::Once:
        case Form::Service:
        case Form::Mark: return true;
        case Form::Foreign: return node.type == Base::Nothing;
        // The log tells of arithmetic without an answer.
        case Form::Operation:
        case Form::Primitive: return node.type == Base::Nothing || (node.isDesigners && node.type == Base::Number);
        case Form::Constant:
        case Form::Slot:
        case Form::Variable: break;
        }
        return false;
    });
}

bool isSamePlace(const Expr& a, const Expr& b) {
    return a.form == b.form && a.index == b.index && (a.form == Form::Slot || a.form == Form::Variable);
}

int sizeOf(const Expr& expression) {
    int size = expression.form == Form::Constant && expression.type == Base::Nothing ? 0 : 1;
    for (const Expr& operand : expression.operands)
        size += sizeOf(operand);
    return size;
}

int sizeOf(const Block& block) {
    int size = 0;
    for (const Statement& statement : block)
        forEachPart(
            statement, [&](const Expr& part) { size += sizeOf(part); },
            [&](const Block& inner) { size += sizeOf(inner); });
    return size;
}

} // namespace sandtable::ir
