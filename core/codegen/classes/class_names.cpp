// The identifiers that a ClassPrinter gives out.

#include "base/error.h"
#include "base/lists.h"
#include "base/tr.h"
#include "codegen/classes/class_printer.h"

namespace sandtable::codegen::classes {

/// All public names are given out at once, so that they do not depend on what is printed.
ClassPrinter::ClassPrinter(const Package& package, const Dialect& dialect)
    : CodePrinter(dialect.syntax), m_package(package), m_dialect(dialect), m_typeNames(package.types.size()),
      m_memberNames(package.symbols.size()), m_valueNames(package.types.size()),
      m_reservedLocals(dialect.syntax.reserved) {
    indexTypes();
    Identifiers topLevel(dialect.syntax.reserved + ' ' + dialect.reservedTypes + " Position");
    // A nested type would hide another of its name.
    for (const TypeDefinition& type : package.types)
        if (type.owner != none && topLevel.isFree(type.name))
            m_topLevelNames += ' ' + topLevel.fresh(type.name) + ' ' + topLevel.fresh(type.name + "Names");
    // Only the document's types have another name. They make way, so that the runtime's methods are the same in all
    // exports.
    for (int index = 0; index < countOf(package.types); ++index)
        if (package.types[index].otherName.isEmpty())
            nameType(index, topLevel);
    for (const Symbol& method : package.symbols)
        if (method.kind == Symbol::Kind::Method && method.otherName.isEmpty() &&
            package.types[method.owner].otherName.isEmpty())
            topLevel.fresh(dialect.styled(Identifiers().fresh(method.name), Naming::Method));
    for (int index = 0; index < countOf(package.types); ++index)
        if (!package.types[index].otherName.isEmpty())
            nameType(index, topLevel);
    // Where types are declared, a member with the name of one would hide it.
    const Identifiers outermost(dialect.syntax.reserved + ' ' + dialect.reservedMembers +
                                (dialect.isTyped ? m_topLevelNames : QString()));
    for (int index = 0; index < countOf(package.types); ++index)
        nameMembers(index, outermost);
}

QString ClassPrinter::identifierFor(const QString& name, const QString& otherName, Naming what, Identifiers& scope,
                                    const QString& prefix) const {
    const auto spelt = [&](const QString& words) { return m_dialect.styled(Identifiers().fresh(words), what); };
    return prefix + scope.fresh(spelt(scope.isFree(spelt(name)) || otherName.isEmpty() ? name : otherName));
}

void ClassPrinter::nameType(int index, Identifiers& topLevel) {
    const TypeDefinition& type = m_package.types[index];
    if (type.name.isEmpty())
        return;
    m_typeNames[index] =
        type.owner != none ? type.name
                           : identifierFor(capitalised(type.name), capitalised(type.otherName), Naming::Type, topLevel);
    m_topLevelNames += ' ' + m_typeNames[index];
    if (type.kind != TypeDefinition::Kind::Enum)
        return;
    if (type.owner == none)
        m_topLevelNames += ' ' + topLevel.fresh(m_typeNames[index] + "Names");
    Identifiers values(m_dialect.syntax.reserved + " constructor");
    for (const QString& value : type.values)
        m_valueNames[index] << identifierFor(value.isEmpty() ? "Nothing" : value, {}, Naming::Value, values);
}

void ClassPrinter::nameMembers(int index, const Identifiers& outermost) {
    const TypeDefinition& type = m_package.types[index];
    if (type.kind != TypeDefinition::Kind::Class && type.kind != TypeDefinition::Kind::Record)
        return;
    Identifiers scope = type.base != none ? m_scopes.at(type.base) : outermost;
    for (const int member : type.members) {
        const Symbol& own = symbol(member);
        const Naming what = own.kind == Symbol::Kind::Method ? Naming::Method
                            : own.isStatic                   ? Naming::Constant
                                                             : Naming::Field;
        if (own.overrides != none)
            m_memberNames[member] = m_memberNames[own.overrides];
        else if (own.kind != Symbol::Kind::Constructor)
            m_memberNames[member] =
                identifierFor(own.name, own.otherName, what, scope,
                              own.access >= Access::Protected ? m_dialect.privatePrefix : QString());
    }
    m_scopes.emplace(index, std::move(scope));
}

void ClassPrinter::beginMethod(Type owner) {
    m_owner = owner;
    m_locals = m_reservedLocals;
    m_localNames.clear();
}

/// Where `this` is left out, a local must not hide a member.
QString ClassPrinter::localCode(int index) {
    if (m_localNames.contains(index))
        return m_localNames[index];
    const auto spelt = [&](const QString& words) {
        return m_dialect.styled(Identifiers().fresh(words), Naming::Local);
    };
    const auto isFree = [&](const QString& name) {
        return m_dialect.isTyped ? m_scopes.at(m_owner.enumIndex).isFree(name) : m_reservedLocals.isFree(name);
    };
    const QString wanted = spelt(isFree(spelt(symbol(index).name)) ? symbol(index).name : symbol(index).otherName);
    QString name = m_locals.fresh(wanted);
    while (!isFree(name))
        name = m_locals.fresh(wanted);
    return m_localNames[index] = name;
}

/// A namespace with the name of one of its classes would hide that.
QString ClassPrinter::namespaceCode(const QString& dotted, const QString& separator) const {
    QStringList names = dotted.split('.');
    for (const QString& name : std::as_const(names))
        if (!m_reservedLocals.isFree(name) || m_typeNames.contains(name))
            throw Error(Tr::tr("The namespace cannot be named “%1”, since the language or the export has that name.")
                            .arg(name));
    return names.join(separator);
}

QStringList ClassPrinter::allNames() const {
    QStringList names = m_typeNames + m_memberNames;
    for (const QStringList& values : m_valueNames)
        names += values;
    for (const Symbol& method : m_package.symbols)
        for (const Expr& parameter : method.parameters)
            names << Identifiers().fresh(symbol(parameter.index).name);
    return names;
}

} // namespace sandtable::codegen::classes
