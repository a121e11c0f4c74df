#pragma once

#include "codegen/whole/whole.h"

/// What each target of a whole document writes.
namespace sandtable::codegen {

/// `nameSpace` is one name or more, with points between them. Lua, JavaScript and GDScript declare nothing global.
using MakePrinter = std::unique_ptr<classes::ClassPrinter>(const classes::Package& package, const QString& nameSpace);

MakePrinter luaClasses;
MakePrinter jsClasses;
MakePrinter cppClasses;
MakePrinter csharpClasses;
MakePrinter gdscriptClasses;

/// The printer's files, with the head of the host's saying what it has to answer.
std::vector<File> filesOf(Whole& whole, classes::ClassPrinter& printer);

} // namespace sandtable::codegen
