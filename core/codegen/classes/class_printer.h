#pragma once

#include "codegen/classes/package.h"
#include "codegen/generate.h"
#include "codegen/printing/code_printer.h"

#include <set>

namespace sandtable::codegen::classes {

/// What an identifier is for.
enum class Naming : std::uint8_t { Type, Value, Field, Constant, Method, Local };

/// In the patterns, `$1$` is the element or the class.
struct TypeSpellings {
    QString number = "double";
    QString text;
    QString position = "Position";
    QString list;
    QString map;
    QString object = "$1$";
    QString (*callback)(const QStringList& parameters, const QString& result) = nullptr;
};

/// How a language spells classes. In patterns, `$1$` is the first part, and so on.
struct Dialect {
    Syntax syntax;
    QString reservedTypes; ///< Besides Syntax::reserved, which holds for every name.
    QString reservedMembers;
    /// The language's way to write an identifier that is given in camel case.
    QString (*styled)(const QString& name, Naming what) = [](const QString& name, Naming /*what*/) { return name; };
    QString privatePrefix;           ///< Also for what is protected.
    QString field = "$1$.$2$";       ///< object, name
    QString method = "$1$.$2$($3$)"; ///< object, name, arguments
    QString scoping = ".";           ///< Stands between a type and its member.
    bool isTyped = true;             ///< Otherwise an enum's value is its name, and `this` is never left out.
    QString missing = "null";
    QString missingPosition = "null";
    QString missingCallback; ///< Empty if it is `missing`.
    QString infinity;
    QString notANumber;
    QString (*string)(const QString& text) = nullptr;
    TypeSpellings types;
};

/// What printing a package has in common in all languages.
class ClassPrinter : public CodePrinter {
public:
    ClassPrinter(const Package& package, const Dialect& dialect);

    virtual std::vector<File> files() = 0;

    using CodePrinter::print;
    QString print(const Expr& expression) override;
    /// Empty where types are not declared.
    QString typeCode(Type type) override;
    /// Without the name of a class or namespace around it.
    const QString& nameOf(Type type) const { return m_typeNames[type.enumIndex]; }
    const QString& nameOf(int member) const { return m_memberNames[member]; }
    const QStringList& valuesOf(Type enumeration) const { return m_valueNames[enumeration.enumIndex]; }
    /// From here on, locals are those of a new method of this class.
    void beginMethod(Type owner);
    QStringList parameterNames(int method);
    /// "walkTo(goal) -> bool"
    QString signatureOf(int method);
    const Package& package() const { return m_package; }

protected:
    /// In its pattern, `$T$` is the node's type, `$E$` that of its last operand, `$all$` the operands, and `$rest$`
    /// those after the first. A lambda has `$parameters$` and `$body$`. An empty pattern prints nothing.
    virtual Spelling spellingOf(Builtin which, const Expr& node) = 0;
    virtual QString listLiteral(Type type, const QStringList& elements) = 0;
    virtual QString recordLiteral(Type type) = 0;
    /// A class, record or enum, where its members are used or one is made.
    virtual QString referenceTo(Type type) = 0;
    virtual QString parameterCode(const Expr& parameter, bool /*isUsed*/) { return print(parameter); }
    Spelling spellingOf(const Expr& node) override;

    const Symbol& symbol(int index) const { return m_package.symbols[index]; }
    bool isKind(Type type, TypeDefinition::Kind kind) const { return m_package.is(type, kind); }
    Type owner() const { return m_owner; }
    QString stringCode(const QString& text) const { return m_dialect.string(text); }
    QStringList quoted(const QStringList& texts) const;
    /// `pattern` for each field of a record or value of an enum, with its name and its value.
    QStringList entriesOf(Type type, const QString& pattern);
    /// From names with points between them.
    QString namespaceCode(const QString& dotted, const QString& separator) const;
    /// Of all types, members and values.
    QStringList allNames() const;
    /// In the order in which each needs only those before it.
    const QStringList& fileNames() const { return m_files; }
    /// Those of a kind in a file, or nested in a class.
    std::vector<Type> typesIn(const QString& file, TypeDefinition::Kind kind) const;
    std::vector<Type> typesIn(Type owner, TypeDefinition::Kind kind) const;
    std::vector<int> membersOf(Type type, Symbol::Kind kind) const;
    /// Gives its parameters, if the class has one.
    QString beginConstructor(Type type);
    /// Gives the fields that `isWanted`, or else all, their first values. Then comes the constructor's body.
    QString constructionCode(Type type, const std::function<bool(const Symbol&)>& isWanted = {});
    /// Begins the method.
    QString parametersCode(int method);
    /// An abstract one's reports that it is missing.
    QString bodyCode(int method);
    /// The types that have been named since this was last called.
    std::set<int> takeUsedTypes() { return std::exchange(m_usedTypes, {}); }
    void noteUse(Type type) { m_usedTypes.insert(type.enumIndex); }
    /// The first lines of every file.
    QString banner();

private:
    void indexTypes();
    std::vector<Type> ofKind(std::vector<Type> types, TypeDefinition::Kind kind) const;
    void nameType(int index, Identifiers& topLevel);
    void nameMembers(int index, const Identifiers& outermost);
    QString identifierFor(const QString& name, const QString& otherName, Naming what, Identifiers& scope,
                          const QString& prefix = {}) const;
    QString memberCode(const Expr& node);
    QString constantCode(const Expr& node);
    QString localCode(int index);
    QString parametersCode(std::span<const Expr> parameters, const Block& body);

    const Package& m_package;
    Dialect m_dialect;
    QStringList m_files;
    QHash<QString, std::vector<Type>> m_typesByFile;
    QHash<int, std::vector<Type>> m_typesByOwner; ///< Of those without a file.
    QStringList m_typeNames;
    QStringList m_memberNames;
    QList<QStringList> m_valueNames;
    QString m_topLevelNames;
    std::map<int, Identifiers> m_scopes; ///< By class.
    Type m_owner;
    Identifiers m_reservedLocals;
    Identifiers m_locals;
    QHash<int, QString> m_localNames;
    std::set<int> m_usedTypes;
};

} // namespace sandtable::codegen::classes
