#include "codegen/classes/package.h"

#include "base/lists.h"
#include "compiler/ir/build.h"

namespace sandtable::codegen::classes {

Type Package::add(const TypeDefinition& definition) {
    types.push_back(definition);
    return typeAt(countOf(types) - 1);
}

int Package::add(Type owner, Symbol member, bool mayOverride) {
    const int base = (*this)[owner].base;
    const int hidden = mayOverride && base != none ? findMember(typeAt(base), member.name) : none;
    if (hidden != none && member.kind == Symbol::Kind::Method && symbols[hidden].access != Access::Private) {
        member.overrides = hidden;
        member.access = symbols[hidden].access;
    }
    member.owner = owner.enumIndex;
    symbols.push_back(std::move(member));
    return (*this)[owner].members.emplace_back(countOf(symbols) - 1);
}

Expr Package::local(const QString& name, Type type) {
    symbols.push_back({.name = name, .type = type, .otherName = "the " + name});
    return ir::nodeOf(Form::Variable, type, countOf(symbols) - 1);
}

std::optional<Type> Package::findType(const QString& name) const {
    const int found = indexNamed(types, name);
    return found < 0 ? std::nullopt : std::optional(typeAt(found));
}

Type Package::typeNamed(const QString& name) const {
    if (const std::optional<Type> found = findType(name))
        return *found;
    throw std::logic_error("the runtime has no type " + name.toStdString());
}

int Package::findMember(Type owner, const QString& name) const {
    for (int type = owner.base == Base::Unknown ? owner.enumIndex : none; type != none; type = types[type].base)
        for (const int one : types[type].members)
            if (symbols[one].name == name)
                return one;
    return none;
}

int Package::member(Type owner, const QString& name) const {
    const int found = findMember(owner, name);
    if (found == none)
        throw std::logic_error("the runtime has no member " + name.toStdString());
    return found;
}

int Package::constructorOf(Type type) const {
    for (const int one : (*this)[type].members)
        if (symbols[one].kind == Symbol::Kind::Constructor)
            return one;
    return none;
}

Type Package::composed(TypeDefinition::Kind kind, const std::vector<Type>& parts) {
    QList<int> key{static_cast<int>(kind)};
    for (const Type part : parts)
        key << static_cast<int>(part.base) << part.enumIndex;
    if (!m_composed.contains(key))
        m_composed.insert(key, add({.kind = kind, .parts = parts}).enumIndex);
    return typeAt(m_composed[key]);
}

Type Package::listOf(Type element) {
    return composed(TypeDefinition::Kind::List, {element});
}

Type Package::mapOf(Type element) {
    return composed(TypeDefinition::Kind::Map, {element});
}

Type Package::callbackOf(std::vector<Type> parameters, Type result) {
    parameters.push_back(result);
    return composed(TypeDefinition::Kind::Callback, parameters);
}

Expr Package::text(const QString& value) {
    if (!m_textNumbers.contains(value)) {
        m_textNumbers.insert(value, countOf(texts));
        texts << value;
    }
    return ir::constant(engine::Value::ofIndex(m_textNumbers[value]), Base::Text);
}

Expr Package::valueOf(Type enumeration, const QString& name) const {
    return ir::constant(engine::Value::ofIndex(std::max<qsizetype>(0, (*this)[enumeration].values.indexOf(name))),
                        enumeration);
}

Expr Package::list(Type element, ThinVector<Expr> elements) {
    return builtin(Builtin::NewList, listOf(element), std::move(elements));
}

Expr Package::textList(const QStringList& values) {
    ThinVector<Expr> elements;
    std::ranges::transform(values, std::back_inserter(elements), [this](const QString& one) { return text(one); });
    return list(Base::Text, std::move(elements));
}

Expr Package::use(int member, const Expr& object, ThinVector<Expr> arguments) const {
    const Symbol& symbol = symbols[member];
    if (!symbol.isStatic)
        arguments.insert(arguments.begin(), object);
    return ir::nodeOf(symbol.kind == Symbol::Kind::Field ? Form::Slot : Form::Call, symbol.type, member,
                      std::move(arguments));
}

Expr Package::use(const Expr& object, const QString& name, ThinVector<Expr> arguments) const {
    return use(member(object.type, name), object, std::move(arguments));
}

Expr Package::useStatic(const QString& owner, const QString& name, ThinVector<Expr> arguments) const {
    return use(member(typeNamed(owner), name), {}, std::move(arguments));
}

Expr builtin(Builtin which, Type type, ThinVector<Expr> operands) {
    return {.form = Form::Foreign,
            .type = type,
            .index = static_cast<int>(Foreign::Builtin),
            .constant = engine::Value::ofIndex(static_cast<int>(which)),
            .operands = std::move(operands)};
}

std::optional<Builtin> builtinOf(const Expr& node) {
    return is(node, Foreign::Builtin) ? std::optional(static_cast<Builtin>(node.constant.index())) : std::nullopt;
}

Expr zeroOf(Type type) {
    return ir::constant({}, type);
}

Expr pointOf(QPointF point) {
    return ir::primitive(ir::Primitive::PointAt, {ir::number(point.x()), ir::number(point.y())});
}

Expr elementOf(const Package& package, Expr list, Expr place) {
    const Type type = package[list.type].parts[0];
    Expr element = ir::element(std::move(list), std::move(place));
    element.type = type;
    return element;
}

Block assignment(Expr target, Expr value) {
    return {{Does::Assign, std::move(value), std::move(target)}};
}

Block declaration(Expr local, Expr value) {
    return {{Does::Declare, std::move(value), std::move(local)}};
}

} // namespace sandtable::codegen::classes
