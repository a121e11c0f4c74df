#pragma once

#include "codegen/ir.h"
#include "codegen/names.h"

#include <QMap>

namespace sandtable::codegen {

/// Replaces each `$name$` in one pass, so that users' text is never read as a placeholder. One that stands alone on
/// its line indents all that it stands for, and takes the line away if that is nothing.
QString filled(const QString& pattern, const QHash<QString, QString>& values);
QString indented(const QString& lines);

/// How a language spells statements and operators. In patterns, `$1$` is the first part, and so on.
struct Syntax {
    QString comment = "//";
    QString terminator = ";";
    QString let; ///< name, value, type
    QString ifThen = "if ($1$) {";
    QString elseIf = "} else if ($1$) {";
    QString otherwise = "} else {";
    QString whileDo = "while ($1$) {";
    QString forEachState;  ///< variable
    QString forEachMember; ///< variable, group
    QString end = "}";     ///< Empty where indentation ends a block.
    QString emptyBlock;
    QString logicalOr = "||";
    QString logicalAnd = "&&";
    QString logicalNot = "!";
    QString equal = "==";
    QString notEqual = "!=";
    /// `$1$` is an operand as an argument, `$(1)$` the same in brackets unless it is simple.
    QMap<Primitive, QString> primitives;
};

/// What printing a module has in common in all languages.
class Printer {
public:
    Printer(const Module& module, Syntax syntax) : m_module(module), m_syntax(std::move(syntax)) {}
    virtual ~Printer() = default;

    QString print(const Expr& expression);
    QString print(const Block& block);
    /// Whole lines, each ending in a line break, whatever the text holds.
    QString comment(const QString& text);

protected:
    virtual QString literalCode(const Literal& value, Type type) = 0;
    virtual QString fieldCode(const QString& group, const QString& name) = 0;
    virtual QString cellCode(const QString& table, const Expr& state) = 0;
    virtual QString callCode(const FunctionName& name, const QStringList& arguments) = 0;
    virtual QString referenceCode(const FunctionName& name) = 0;
    virtual QString dispatchCode(const QString& verb, const QString& state) = 0;
    virtual QString hostCode(const Expr& call) = 0;
    /// Up to where the body begins.
    virtual QString heading(const Function& function) = 0;
    virtual QString typeCode(Type /*type*/) { return {}; }
    virtual QString operationCode(const Expr& node);
    virtual QString commentLine(const QString& line) { return line; }

    QString operand(const Expr& expression, int loosestBare);
    QStringList operands(const Expr& node);
    QString definition(const Function& function);
    /// With a blank line after each. The states come in document order, each under its name and note.
    QString definitions(std::initializer_list<Family> families);
    QStringList parameterNames(const Function& function) const;
    /// The machine's name and note, and a warning not to edit the file.
    QString banner();
    /// "name(a, b) -> number: help" for each thing that the host supplies.
    QString hostSummary(const std::function<QString(const QString&)>& spell = {});
    /// With the groups that the interface reads, even if they are empty.
    QStringList groupsWithInterface() const;
    /// The longest signature of each name, for languages without overloads.
    std::vector<HostMethod> distinctHostMethods() const;
    QString typeName(Type type) const;
    /// `pattern` for each shared variable, with `$name$`, and `$question$` to ask the host for it.
    QString sharedReadsCode(const QString& pattern);
    /// For languages that compare positions by identity: makes a parameter and its default the same object.
    QString defaultsCode();
    std::vector<FieldCode> fieldsIn(const QString& group) const;

    const Module& module() const { return m_module; }
    Syntax& syntax() { return m_syntax; }

private:
    QString primitiveCode(const Expr& node);
    QString statement(const Statement& statement);
    QString branches(const Statement& statement, const QString& opening);
    QString nested(const Block& block);
    QString ending() const { return m_syntax.end.isEmpty() ? QString() : m_syntax.end + '\n'; }

    const Module& m_module;
    Syntax m_syntax;
};

/// In double quotes, with what is not printable as \uXXXX.
QString quotedUtf16(const QString& text, bool keepsSurrogates = false);
/// In double quotes, with what is not printable, not among `letters` or in `escaped` as bytes of three digits.
QString quotedUtf8(const QString& text, int radix, Letters letters, QStringView escaped);
/// What a host skeleton says about itself.
QString hostBanner(const Module& module);
/// Reads back as a floating-point number in any language: "2.0", "1e+15".
QString floatText(double number);

} // namespace sandtable::codegen
