#include "codegen/classes/class_printer.h"

#include "base/lists.h"
#include "compiler/ir/build.h"

#include <QLocale>

#include <ranges>

namespace sandtable::codegen::classes {
namespace {

using TypeKind = TypeDefinition::Kind;

/// "$2$, $3$"
QString placeholdersFor(const Expr& node, int first) {
    QStringList places;
    for (int index = first; index < countOf(node.operands); ++index)
        places << '$' + QString::number(index + 1) + '$';
    return places.join(", ");
}

} // namespace

QString ClassPrinter::typeCode(Type type) {
    const TypeSpellings& types = m_dialect.types;
    if (!m_dialect.isTyped)
        return {};
    if (type.base != Base::Unknown)
        return type == Base::Number     ? types.number
               : type == Base::Text     ? types.text
               : type == Base::Position ? types.position
               : type == Base::Bool     ? "bool"
                                        : "void";
    QStringList parts;
    std::ranges::transform(m_package[type].parts, std::back_inserter(parts),
                           [this](Type part) { return typeCode(part); });
    switch (m_package[type].kind) {
    case TypeKind::Class: return numbered(types.object, {referenceTo(type)});
    case TypeKind::List: return numbered(types.list, parts);
    case TypeKind::Map: return numbered(types.map, parts);
    case TypeKind::Callback: return types.callback(parts.first(parts.size() - 1), parts.last());
    case TypeKind::Record:
    case TypeKind::Enum: break;
    }
    return referenceTo(type);
}

QString ClassPrinter::constantCode(const Expr& node) {
    const Type type = node.type;
    if (type == Base::Bool)
        return node.constant.truth() ? "true" : "false";
    if (type == Base::Text)
        return stringCode(m_package.texts[node.constant.index()]);
    if (type == Base::Number) {
        const double number = node.constant.number();
        if (!std::isfinite(number))
            return std::isnan(number) ? m_dialect.notANumber : (number < 0 ? "-" : "") + m_dialect.infinity;
        if (std::abs(number) >= 1e15)
            return QString::number(number, 'e', QLocale::FloatingPointShortest);
        return m_dialect.isTyped ? floatText(number) : literalText(number);
    }
    if (isKind(type, TypeKind::Enum))
        return m_dialect.isTyped ? referenceTo(type) + m_dialect.scoping + valuesOf(type)[node.constant.index()]
                                 : stringCode(m_package[type].values[node.constant.index()]);
    if (isKind(type, TypeKind::List))
        return listLiteral(type, {});
    if (isKind(type, TypeKind::Callback) && !m_dialect.missingCallback.isEmpty())
        return m_dialect.missingCallback;
    return type == Base::Position ? m_dialect.missingPosition : numbered(m_dialect.missing, {typeCode(type)});
}

QString ClassPrinter::memberCode(const Expr& node) {
    const Symbol& member = symbol(node.index);
    QStringList arguments;
    for (const Expr& argument : node.operands | std::views::drop(member.isStatic ? 0 : 1))
        arguments << print(argument);
    QString own = nameOf(node.index) + (node.form == Form::Call ? '(' + arguments.join(", ") + ')' : QString());
    const bool isOwn =
        member.isStatic ? member.owner == m_owner.enumIndex : builtinOf(node.operands[0]) == Builtin::This;
    if (isOwn && m_dialect.isTyped)
        return own;
    if (member.isStatic)
        return referenceTo(typeAt(member.owner)) + m_dialect.scoping + own;
    const QString object = operand(node.operands[0], simplePrecedence);
    if (isKind(node.operands[0].type, TypeKind::Record))
        return object + '.' + own;
    return numbered(node.form == Form::Call ? m_dialect.method : m_dialect.field,
                    {object, nameOf(node.index), arguments.join(", ")});
}

QString ClassPrinter::print(const Expr& expression) {
    switch (expression.form) {
    case Form::Constant: return constantCode(expression);
    case Form::Variable: return localCode(expression.index);
    case Form::Slot:
    case Form::Call: return memberCode(expression);
    case Form::Operation: return operationCode(expression);
    case Form::Foreign:
    case Form::Primitive:
        if (builtinOf(expression) == Builtin::New && isKind(expression.type, TypeKind::Record))
            return recordLiteral(expression.type);
        return builtinOf(expression) == Builtin::NewList ? listLiteral(expression.type, operands(expression))
                                                         : spelled(expression);
    case Form::Service:
    case Form::Once:
    case Form::Mark: break;
    }
    throw std::logic_error("a package has no such node");
}

Spelling ClassPrinter::spellingOf(const Expr& node) {
    const std::optional<Builtin> which = builtinOf(node);
    if (!which)
        return CodePrinter::spellingOf(node);
    Spelling spelling = spellingOf(*which, node);
    const auto fill = [&](const char* mark, const std::function<QString()>& value) {
        if (spelling.pattern.contains(mark))
            spelling.pattern.replace(mark, value());
    };
    fill("$T$", [&] { return referenceTo(node.type); });
    fill("$E$", [&] { return referenceTo(node.operands.back().type); });
    fill("$all$", [&] { return placeholdersFor(node, 0); });
    fill("$rest$", [&] { return placeholdersFor(node, 1); });
    fill("$body$", [&] { return placeholdersFor(node, countOf(node.operands) - 1); });
    fill("$parameters$", [&] {
        return parametersCode(std::span(node.operands).first(node.operands.size() - 1), ir::give(node.operands.back()));
    });
    return spelling;
}

QString ClassPrinter::parametersCode(std::span<const Expr> parameters, const Block& body) {
    QSet<int> used;
    ir::forEachExpr(body, [&](const Expr& node) {
        if (node.form == Form::Variable)
            used << node.index;
    });
    QStringList printed;
    for (const Expr& parameter : parameters)
        printed << parameterCode(parameter, used.contains(parameter.index));
    return printed.join(", ");
}

QString ClassPrinter::parametersCode(int method) {
    beginMethod(typeAt(symbol(method).owner));
    return parametersCode(symbol(method).parameters, symbol(method).isAbstract ? Block() : symbol(method).body);
}

QStringList ClassPrinter::parameterNames(int method) {
    beginMethod(typeAt(symbol(method).owner));
    QStringList names;
    for (const Expr& parameter : symbol(method).parameters)
        names << print(parameter);
    return names;
}

QString ClassPrinter::signatureOf(int method) {
    QStringList names;
    for (const Expr& parameter : symbol(method).parameters)
        names << m_dialect.styled(Identifiers().fresh(symbol(parameter.index).name), Naming::Local);
    return nameOf(method) + '(' + names.join(", ") + ')';
}

QString ClassPrinter::bodyCode(int method) {
    const Symbol& own = symbol(method);
    if (!own.isAbstract)
        return nested(own.body);
    const QString why = stringCode("the host has no " + signatureOf(method));
    return numbered(spellingOf(builtin(Builtin::Refuse, Base::Nothing)).pattern, {why}) + syntax().terminator + '\n' +
           (own.type == Base::Nothing ? QString() : print(ir::give(zeroOf(own.type))));
}

QStringList ClassPrinter::quoted(const QStringList& texts) const {
    QStringList codes;
    std::ranges::transform(texts, std::back_inserter(codes), m_dialect.string);
    return codes;
}

QStringList ClassPrinter::entriesOf(Type type, const QString& pattern) {
    QStringList entries;
    for (int index = 0; index < valuesOf(type).size(); ++index)
        entries << numbered(pattern, {valuesOf(type)[index], stringCode(m_package[type].values[index])});
    for (const int field : m_package[type].members)
        entries << comment(symbol(field).comment) + numbered(pattern, {nameOf(field), print(symbol(field).initial)});
    return entries;
}

void ClassPrinter::indexTypes() {
    for (int index = 0; index < countOf(m_package.types); ++index) {
        const TypeDefinition& type = m_package.types[index];
        if (!type.file.isEmpty() && !m_typesByFile.contains(type.file))
            m_files << type.file;
        (type.file.isEmpty() ? m_typesByOwner[type.owner] : m_typesByFile[type.file]).push_back(typeAt(index));
    }
}

std::vector<Type> ClassPrinter::ofKind(std::vector<Type> types, TypeKind kind) const {
    std::erase_if(types, [&](Type type) { return !isKind(type, kind); });
    return types;
}

std::vector<Type> ClassPrinter::typesIn(const QString& file, TypeKind kind) const {
    return ofKind(m_typesByFile.value(file), kind);
}

std::vector<Type> ClassPrinter::typesIn(Type owner, TypeKind kind) const {
    return ofKind(m_typesByOwner.value(owner.enumIndex), kind);
}

std::vector<int> ClassPrinter::membersOf(Type type, Symbol::Kind kind) const {
    std::vector<int> found;
    std::ranges::copy_if(m_package[type].members, std::back_inserter(found),
                         [&](int member) { return symbol(member).kind == kind; });
    return found;
}

QString ClassPrinter::beginConstructor(Type type) {
    beginMethod(type);
    const int constructor = m_package.constructorOf(type);
    return constructor == none ? QString() : parametersCode(constructor);
}

QString ClassPrinter::constructionCode(Type type, const std::function<bool(const Symbol&)>& isWanted) {
    const int constructor = m_package.constructorOf(type);
    const Block own = constructor == none ? Block() : symbol(constructor).body;
    QString code;
    for (const int index : membersOf(type, Symbol::Kind::Field)) {
        const Symbol& field = symbol(index);
        const Expr target = m_package.use(index, builtin(Builtin::This, type));
        const bool isSetAnyway =
            std::ranges::any_of(own, [&](const Statement& one) { return isSamePlace(one.target, target); });
        if (!field.isStatic && !isSetAnyway && (!isWanted || isWanted(field)))
            code += (isWanted ? QString() : comment(field.comment)) + print(assignment(target, field.initial));
    }
    return code + print(own);
}

QString ClassPrinter::banner() {
    return comment(generatedFileNote);
}

} // namespace sandtable::codegen::classes
