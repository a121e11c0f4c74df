#include "compiler/ir/ir.h"

#include "base/lists.h"

namespace sandtable::ir {
namespace {

/// What remains of `room` beside them, or any number below 0.
int roomBeside(std::span<const Statement> statements, int room) {
    for (auto next = statements.begin(); next != statements.end() && room >= 0; ++next) {
        room -= sizeOf(next->value) + sizeOf(next->target);
        for (auto arm = next->arms.begin(); arm != next->arms.end() && room >= 0; ++arm)
            room = roomBeside(arm->body, room - sizeOf(arm->when));
        room = roomBeside(next->body, room);
    }
    return room;
}

} // namespace

Expr nodeOf(Form form, Type type, int index, ThinVector<Expr> operands) {
    return {.form = form, .type = type, .index = index, .operands = std::move(operands)};
}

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
    return nodeOf(Form::Variable, variable.type, countOf(variables) - 1);
}

QString nameOfState(const Program& program, int state) {
    return state == 0 ? program.topName : program.nameOf(state);
}

QString nameOfTransition(const Program& program, int transition) {
    const engine::TransitionCode& code = program.transitions[transition];
    return nameOfState(program, code.source) +
           (code.target == none ? " reaction" : " to " + program.nameOf(code.target));
}

bool isCall(const Statement& statement) {
    return statement.does == Does::Evaluate && statement.value.form == Form::Call;
}

bool isPlainCall(const Block& block) {
    return block.size() == 1 && isCall(block[0]) && block[0].value.operands.empty();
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

int sizeOf(std::span<const Statement> statements) {
    constexpr int plenty = std::numeric_limits<int>::max();
    return plenty - roomBeside(statements, plenty);
}

bool isLarger(std::span<const Statement> statements, int size) {
    return roomBeside(statements, size) < 0;
}

} // namespace sandtable::ir
