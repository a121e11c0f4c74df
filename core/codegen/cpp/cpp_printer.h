#pragma once

#include "codegen/cpp/cpp_syntax.h"
#include "codegen/printing/typed_printer.h"

namespace sandtable::codegen {

/// Prints one C++17 header: a class whose states are switched on, or the State pattern.
class CppPrinter : public TypedPrinter {
public:
    explicit CppPrinter(const Module& module);

    QString file();
    QString hostSkeleton(const QString& file);
    QString selfTest(const QString& file, const Tape& tape);

protected:
    QString privateName(const QString& name) const override { return "m_" + name; }
    QString memberCode(const QString& identifier) override { return owner() + identifier; }
    QString callCode(int function, const QStringList& arguments) override;
    QString hostCode(const Expr& call) override;
    QString heading(int function) override;
    QString switchCode(const Statement& switching) override;
    Spelling spellingOf(const Expr& node) override;
    QString operationCode(const Expr& node) override;
    QString commentLine(const QString& line) override { return cppCommentLine(line); }
    QString stringCode(const QString& text) const override { return cppString(text); }
    QString thingCode(Type type, const QString& arguments) override { return typeCode(type) + '(' + arguments + ')'; }
    QString parameterCode(Type type, const QString& name) override;

private:
    QString owner() const { return m_inStateClass ? "self." : ""; }
    /// Adds what all the files have.
    QString fillFile(const QString& path, QHash<QString, QString> values);
    QString stateClass(int state);
    QHash<QString, QString> stateClasses();
    /// A text as a std::string, where a bare literal would be taken for a pointer or a bool.
    QString asString(const Expr& value);

    bool m_inStateClass = false;
    bool m_marksParameters = false;
};

} // namespace sandtable::codegen
