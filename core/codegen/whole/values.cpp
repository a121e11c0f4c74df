// A machine's types and values, as the runtime's classes have them.

#include "codegen/whole/parts.h"

namespace sandtable::codegen {

Type classTypeOf(Whole& whole, const engine::Program& program, Type type) {
    Package& package = whole.package;
    switch (type.base) {
    case Base::Unit:
    case Base::Army: return package.typeNamed("Host");
    case Base::Group:
    case Base::Spots: return package.listOf(classTypeOf(whole, program, expr::memberTypeOf(type.base)));
    case savedType: return package.typeNamed("Saved");
    case Base::Enum:
        if (type.enumIndex == kindEnum || type == program.statusType)
            return package.typeNamed(type.enumIndex == kindEnum ? "Kind" : "TaskStatus");
        return whole.enums[program.enums[type.enumIndex].name];
    case Base::Bool:
    case Base::Number:
    case Base::Text:
    case Base::Position:
    case Base::Nothing: break;
    }
    return type.base;
}

Expr constantOf(Package& package, const Literal& value, Type type) {
    if (const auto* point = std::get_if<QPointF>(&value))
        return classes::pointOf(*point);
    if (const auto* amount = std::get_if<double>(&value))
        return ir::number(*amount);
    if (const auto* truth = std::get_if<bool>(&value))
        return ir::truth(*truth);
    if (package.is(type, TypeDefinition::Kind::Enum))
        return package.valueOf(type, literalText(value));
    return type == Base::Text ? package.text(literalText(value)) : classes::zeroOf(type);
}

Expr boxed(Package& package, const Expr& value, Base base) {
    if (base == Base::Enum)
        return package.useStatic("Value", "ofEnum", {builtin(Builtin::NameOf, Base::Text, {value})});
    return package.useStatic("Value", "of" + capitalised(expr::baseTypeName(base)), {value});
}

Expr unboxed(Package& package, const Expr& box, const Expr& fallback) {
    const Type type = fallback.type;
    if (package.is(type, TypeDefinition::Kind::Enum))
        return builtin(Builtin::Named, type, {package.use(box, "text"), fallback});
    return package.use(box, type == Base::Bool           ? "truth"
                            : type.base == Base::Unknown ? "unit"
                                                         : expr::baseTypeName(type.base));
}

} // namespace sandtable::codegen
