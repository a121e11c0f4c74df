#pragma once

#include "codegen/printing/printer.h"

#include <map>

namespace sandtable::codegen {

/// What C++ and C# share: real enums, a struct for each group of fields, and a host with overloads.
class TypedPrinter : public Printer {
public:
    struct Types {
        QString scoping; ///< Stands between a type and its member.
        QString text;
        QString group; ///< With `$1$` for the type of a member.
        QString saved;
        QString array;  ///< As Syntax::newArray.
        QString claims; ///< With `$1$` before a member of the machine's class.
    };

    TypedPrinter(const Module& module, Syntax syntax, Types types);

protected:
    QString literalCode(const Literal& value, Type type) override;
    QString memberCode(const QString& identifier) override { return identifier; }
    QString entryCode(const FieldCode& field) override;
    QString callCode(int function, const QStringList& arguments) override;
    QString hostCode(const Expr& call) override;
    QString typeCode(Type type) override;

    virtual QString stringCode(const QString& text) const = 0;
    /// A position, unit, army or group.
    virtual QString thingCode(Type type, const QString& arguments) = 0;
    /// What a host method calls its parameter, given the identifier that is free.
    virtual QString parameterName(const QString& /*wanted*/, const QString& free) const { return free; }
    virtual QString parameterCode(Type type, const QString& name) = 0;

    /// Whether types are written as they are outside the class.
    void setQualified(bool qualified) { m_qualified = qualified; }
    bool isQualified() const { return m_qualified; }
    bool usesType(Type type) const { return std::ranges::count(module().types, type) > 0; }
    /// Fills in a part of a runtime file, or a pattern.
    using Fill = std::function<QString(const QHash<QString, QString>&)>;
    static Fill fileAt(const QString& path);
    static Fill pattern(const QString& text);
    /// For each public enum that is used, with `Enum`, `values` and `names`.
    QString enumsCode(const Fill& fill);
    /// For the enum of what a think can choose, if there is one.
    QString movesCode(const Fill& fill);
    /// For each of units and armies that is used, with `Thing` and `Kind`.
    QString handlesCode(const Fill& fill);
    /// The same, and for positions too.
    QString thingsCode(const Fill& fill);
    /// `pattern` for each field of a group, with `$type$`, `$name$` and `$value$`.
    QString fieldsCode(const QString& group, const QString& pattern);
    /// `pattern` for each method of the host, with `$type$`, `$name$`, `$parameters$`, `$note$` and `$body$`.
    QString hostMethodsCode(const QString& pattern,
                            const std::function<QString(const HostMethod&, const QStringList& parameters)>& body = {});
    /// The same for the private ones.
    QString membersCode(const QString& pattern);
    /// Declares the lists of all states, of the innermost, and if need be of every state's parent.
    QString tablesCode(const std::function<QString(const QString& name, const QStringList& states)>& table);
    /// `pattern` for each event, with `$name$` and `$pending$`; or for one that is kept or logged, `queueing` with
    /// `$name$` and `$send$`.
    QString eventsCode(const QString& pattern, const QString& queueing);
    /// For a self-test: `pattern` for each variable, with `$key$` and `$field$`.
    QString variablesCode(const QString& pattern);
    /// For a self-test: `pattern` for each event with values, with `$name$`, `$method$`, `$arguments$` and `$reads$`,
    /// which is `read` for each value, with `$type$` and `$name$`.
    QString sendsCode(const QString& pattern, const QString& read);
    /// For a self-test: only numbers and texts, with "=" before an answer.
    QString flatTapeCode(const Tape& tape, const QString& close, const QString& infinity, const QString& notANumber);
    QString fieldName(const QString& group, const QString& name);
    /// The identifiers that the designer has chosen.
    QStringList publicNames();
    QString hostName(const HostMethod& method);

private:
    Identifiers& scope(const QString& name);
    QStringList valuesOf(Type type) const;
    QString enumCode(Type type, const Fill& fill);
    QString enumValue(Type type, const QString& value);

    Types m_types;
    bool m_qualified = false;
    QStringList m_enumNames;
    QString m_moveName;
    std::map<QString, Identifiers> m_scopes;
};

} // namespace sandtable::codegen
