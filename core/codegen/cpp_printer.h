#pragma once

#include "codegen/typed_printer.h"

namespace sandtable::codegen {

/// Prints one C++17 header: a class whose states are switched on, or with `hasClasses` the State pattern.
class CppPrinter : public TypedPrinter {
public:
    CppPrinter(const Module& module, bool hasClasses);

    QString file();
    QString hostSkeleton(const QString& file);
    QString selfTest(const QString& file, const Tape& tape);

protected:
    QString fieldCode(const QString& group, const QString& name) override;
    QString cellCode(const QString& table, const Expr& state) override;
    QString callCode(const FunctionName& name, const QStringList& arguments) override;
    QString referenceCode(const FunctionName& name) override;
    QString dispatchCode(const QString& verb, const QString& state) override;
    QString hostCode(const Expr& call) override;
    QString heading(const Function& function) override;
    QString operationCode(const Expr& node) override;
    QString commentLine(const QString& line) override;
    QString stringCode(const QString& text) const override;
    QString thingCode(Type type, const QString& arguments) override { return typeCode(type) + '(' + arguments + ')'; }
    QString plainTypeCode(Type type) const override;
    QString parameterCode(Type type, const QString& name) override;

private:
    QString owner() const { return m_inStateClass ? "self." : ""; }
    QString stateClass(const QString& state) { return members().of("class " + state, capitalised(state) + " State"); }
    QString stateClasses();
    QString dataCode();
    /// A text as a std::string, where a bare literal would be taken for a pointer or a bool.
    QString asString(const Expr& value);

    bool m_hasClasses;
    bool m_inStateClass = false;
    bool m_marksParameters = false;
    QStringList m_virtualVerbs;
};

/// The module with each plain change of state as one call of `ChangeState`.
Module withChangeState(Module module);

} // namespace sandtable::codegen
