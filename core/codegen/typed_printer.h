#pragma once

#include "codegen/class_printer.h"
#include "codegen/recording.h"

#include <map>

namespace sandtable::codegen {

/// What C++ and C# share: real enums, a struct for each group of fields, and a host with overloads.
class TypedPrinter : public ClassPrinter {
public:
    /// `scoping` stands between a type and its member.
    TypedPrinter(const Module& module, Syntax syntax, const QString& reserved, QString scoping);

protected:
    QString literalCode(const Literal& value, Type type) override;
    QString fieldCode(const QString& group, const QString& name) override;
    QString callCode(const FunctionName& name, const QStringList& arguments) override;
    QString dispatchCode(const QString& verb, const QString& state) override;
    QString hostCode(const Expr& call) override;
    QString typeCode(Type type) override;

    virtual QString stringCode(const QString& text) const = 0;
    /// A position, unit, army or group.
    virtual QString thingCode(Type type, const QString& arguments) = 0;
    virtual QString plainTypeCode(Type type) const = 0;
    virtual QString parameterCode(Type type, const QString& name) = 0;

    /// Whether types are written as they are outside the class.
    void setQualified(bool qualified) { m_qualified = qualified; }
    bool usesType(Type type) const { return std::ranges::count(m_usedTypes, type) > 0; }
    /// `pattern` for each enum that is used, with `$Enum$`, `$values$` and `$names$`.
    QString enumsCode(const QString& pattern);
    /// `pattern` for each of units and armies that is used, with `$Thing$` and `$thing$`.
    QString handlesCode(const QString& pattern);
    /// The same, and for positions too.
    QString thingsCode(const QString& pattern);
    /// `pattern` for each field of a group, with `$type$`, `$name$` and `$value$`.
    QString fieldsCode(const QString& group, const QString& pattern);
    /// `pattern` for each method of the host, with `$type$`, `$name$`, `$parameters$`, `$note$` and `$body$`.
    QString hostMethodsCode(const QString& pattern,
                            const std::function<QString(const HostMethod&, const QStringList& parameters)>& body = {});
    /// `pattern` for each state, with `$state$`, `$parent$` and `$isRegion$`.
    QString statesCode(const QString& pattern);
    /// `pattern` for each event, with `$name$` and `$pending$`.
    QString eventsCode(const QString& pattern);
    /// For a self-test: `pattern` for each variable, with `$key$` and `$field$`.
    QString variablesCode(const QString& pattern);
    /// For a self-test: `pattern` for each event with values, with `$name$`, `$method$`, `$arguments$` and `$reads$`,
    /// which is `read` for each value, with `$type$` and `$name$`.
    QString sendsCode(const QString& pattern, const QString& read);
    /// For a self-test: only numbers and texts, with "=" before an answer.
    QString flatTapeCode(const Tape& tape, const QString& close, const QString& infinity, const QString& notANumber);
    QString fieldName(const QString& group, const QString& name);
    QString hostName(const HostMethod& method);
    /// Before any other method is named, so that the machine and its self-test agree.
    void nameSenders();

private:
    Identifiers& scope(const QString& name);
    QString enumValue(Type type, const QString& value);

    QString m_scoping;
    bool m_qualified = false;
    std::vector<Type> m_usedTypes;
    QStringList m_enumNames;
    std::map<QString, Identifiers> m_scopes;
};

} // namespace sandtable::codegen
