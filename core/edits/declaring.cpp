#include "edits/declaring.h"

#include "edits/curves.h"

namespace sandtable::edits {
namespace {

using expr::Base;

expr::Type orNumber(expr::Type type) {
    return type == Base::Unknown ? Base::Number : type;
}

/// Any expression of the type, for the designer to replace. Empty if there is none that every machine has.
QString stopgapOf(expr::Type type, const MachineScope& scope) {
    switch (type.base) {
    case Base::Bool: return "false";
    case Base::Number: return "0";
    case Base::Text: return expr::quoted({});
    case Base::Position: return "nowhere";
    case Base::Unit: return "nobody";
    case Base::Enum: return scope.typeName(type) + '.' + expr::spelt(scope.enums()[type.enumIndex].values.value(0));
    case Base::Unknown:
    case Base::Nothing:
    case Base::Army:
    case Base::Group:
    case Base::Spots: break;
    }
    return {};
}

Declaration parameterFor(const QString& name, expr::Type type, const MachineScope& scope) {
    return {name, DeclaredType::named(scope.typeName(orNumber(type)))};
}

FunctionDefinition functionFor(const expr::Node& call, const MachineScope& scope) {
    FunctionDefinition function{.name = call.text, .value = stopgapOf(orNumber(call.type), scope)};
    for (const expr::Node& argument : call.operands)
        function.parameters << parameterFor(QString("value%1").arg(function.parameters.size() + 1), argument.type,
                                            scope);
    return function;
}

/// Over the range of its argument, if that is an input which has one.
Curve curveFor(const expr::Node& call, const MachineScope& scope) {
    const expr::Binding& argument = call.operands.front().binding;
    const QList<double> range =
        argument.kind == expr::SymbolKind::Input ? scope.machine().inputs[argument.index].range : QList<double>();
    const bool hasRange = range.size() == 2 && range[0] < range[1];
    return {call.text, hasRange ? QList<QPointF>{{range[0], 0}, {range[1], 1}} : presetPoints(Preset::Linear, {})};
}

} // namespace

void declareUnknown(Machine& machine, const Site& site, const Checked& checked, const MachineScope& scope,
                    const QString& only, NumberCall numberCall) {
    Checked rest = checked;
    const auto take = [&](const QString& name) {
        return (only.isEmpty() || name == only) &&
               std::erase_if(rest.mistakes, [&](const expr::Mistake& mistake) { return mistake.name == name; }) > 0;
    };
    const bool isCommon = machine.id == commonId;
    expr::forEachNode(checked.tree, [&](const expr::Node& node) {
        if (node.kind != expr::Kind::Name || node.type == Base::Nothing || (node.operands.empty() && !isCommon) ||
            !expr::isName(node.text) || !take(node.text))
            return;
        if (node.operands.empty())
            machine.functions[site.item.id].parameters << parameterFor(node.text, node.type, scope);
        else if (numberCall == NumberCall::Curve && node.operands.size() == 1 && orNumber(node.type) == Base::Number &&
                 orNumber(node.operands.front().type) == Base::Number)
            machine.curves << curveFor(node, scope);
        else
            machine.functions << functionFor(node, scope);
    });
    if (!isCommon)
        declareUnknownNames(machine, rest, scope, only);
}

} // namespace sandtable::edits
