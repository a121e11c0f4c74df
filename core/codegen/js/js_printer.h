#pragma once

#include "codegen/js/js_syntax.h"
#include "codegen/printing/printer.h"

namespace sandtable::codegen {

/// Prints a class in ECMAScript 2015, which RPG Maker MV also reads. A state is its name.
class JsPrinter : public Printer {
public:
    explicit JsPrinter(const Module& module);

    QString file();
    /// Declares the class, and what it needs, without exporting anything.
    QString classCode();
    QString hostSkeleton(const QString& file);
    QString selfTest(const QString& file, const Tape& tape);
    QString literalCode(const Literal& value, Type type) override;

protected:
    QString memberCode(const QString& identifier) override { return "this." + identifier; }
    QString entryCode(const FieldCode& field) override;
    QString callCode(int function, const QStringList& arguments) override;
    QString hostCode(const Expr& call) override;
    QString heading(int function) override;
    QString operationCode(const Expr& node) override;

private:
    QString fieldsCode();
    QString tablesCode();
};

} // namespace sandtable::codegen
