// One walk finds all that the printers ask about the code.

#include "codegen/interface/building.h"

namespace sandtable::codegen {
namespace {

bool isDiscard(const Statement& statement) {
    const Expr& value = statement.value;
    return statement.does == Does::Evaluate && value.type != Base::Nothing && value.form != Form::Call &&
           value.form != Form::Service;
}

void noteUse(Module& module, const Expr& node, std::vector<bool>& isMentioned) {
    Usage& usage = module.usage;
    usage.hasMoves |= node.type == ir::moveType;
    switch (node.form) {
    case Form::Constant: usage.hasNever |= node.type == Base::Number && node.constant.number() == engine::never; break;
    case Form::Slot: module.fields[node.index].isUsed = true; break;
    case Form::Variable:
        if (!isMentioned[node.index])
            usage.variables.push_back(node.index);
        isMentioned[node.index] = true;
        break;
    case Form::Call: usage.isCalled[node.index] = true; break;
    case Form::Primitive: usage.primitives << static_cast<int>(node.primitive); break;
    case Form::Foreign:
        usage.foreigns << node.index;
        usage.fallsBackOnTruth |= fallsBackOnTruth(node);
        break;
    case Form::Once:
    case Form::Operation:
    case Form::Service:
    case Form::Mark: break;
    }
}

void addDistinctType(std::vector<Type>& types, Type type) {
    for (const Type one : {type, expr::isList(type.base) ? Type(expr::memberTypeOf(type.base)) : type})
        if (std::ranges::find(types, one) == types.end())
            types.push_back(one);
}

void addTypeOfNode(std::vector<Type>& types, const Expr& node) {
    if (node.form != Form::Foreign && node.type != ir::moveType)
        addDistinctType(types, node.type);
}

void findTypes(Module& module, const std::vector<std::vector<Type>>& byFunction) {
    const auto add = [&](Type type) { addDistinctType(module.types, type); };
    add(ir::stateType);
    for (const FieldCode& field : module.fields)
        add(field.initial.type);
    for (const HostMethod& method : module.host) {
        add(method.result);
        std::ranges::for_each(method.parameterTypes, add);
    }
    for (const engine::Instruction& node : module.program->code)
        if (node.op == engine::Op::Constant && node.type.base == Base::Enum)
            add(node.type);
    // Functions and position arithmetic can have types that neither the memory nor the host has.
    for (const int function : module.usage.functions)
        std::ranges::for_each(byFunction[function], add);
    for (const int function : module.usage.functions)
        for (const Expr& parameter : module.code.functions[function].parameters)
            addTypeOfNode(module.types, parameter);
}

} // namespace

void findUsage(Module& module) {
    Usage& usage = module.usage;
    usage.isCalled.resize(module.code.functions.size());
    std::vector<bool> isMentioned(module.code.variables.size());
    std::vector<std::vector<Type>> types(module.code.functions.size());
    usage.functions =
        ir::forEachStatementFrom(module.code, rootsOf(module.code), [&](int function, const Statement& statement) {
            usage.discards |= isDiscard(statement);
            ir::forEachOwnNode(statement, [&](const Expr& node) {
                noteUse(module, node, isMentioned);
                addTypeOfNode(types[function], node);
            });
        });
    findTypes(module, types);
}

} // namespace sandtable::codegen
