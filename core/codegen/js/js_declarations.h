#pragma once

#include "codegen/classes/class_printer.h"

namespace sandtable::codegen {

/// A callback's parameters get the last of `names`.
QString typeScriptType(const classes::ClassPrinter& printer, Type type, const QStringList& names = {});
/// The text of index.d.ts: what a game can reach from the crew, its host and the document's own classes.
QString typeScriptDeclarations(classes::ClassPrinter& printer);

} // namespace sandtable::codegen
