#pragma once

#include "codegen/class_printer.h"

namespace sandtable::codegen {

QString jsString(const QString& text);

/// Prints a class in ECMAScript 2015, which RPG Maker MV also reads.
class JsPrinter : public ClassPrinter {
public:
    explicit JsPrinter(const Module& module);

    QString file();
    /// Declares the class, and what it needs, without exporting anything.
    QString classCode();
    /// A method for each of these, with a body that does nothing yet.
    QString methodsToFillIn(const std::function<bool(const HostMethod&)>& isWanted);
    QString literalCode(const Literal& value, Type type) override;

protected:
    QString fieldCode(const QString& group, const QString& name) override;
    QString cellCode(const QString& table, const Expr& state) override;
    QString callCode(const FunctionName& name, const QStringList& arguments) override;
    QString referenceCode(const FunctionName& name) override { return "this." + methodName(name); }
    QString dispatchCode(const QString& verb, const QString& state) override;
    QString hostCode(const Expr& call) override;
    QString heading(const Function& function) override;
    QString operationCode(const Expr& node) override;

private:
    QString fieldsCode();
    QString casesOf(Family family, const QString& pattern);
};

} // namespace sandtable::codegen
