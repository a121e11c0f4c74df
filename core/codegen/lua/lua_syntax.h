#pragma once

#include "codegen/printing/code_printer.h"

namespace sandtable::codegen {

inline constexpr const char* luaKeywords =
    "and break do else elseif end false for function goto if in local nil not or "
    "repeat return then true until while";

Syntax luaSyntax();
QString luaString(const QString& text);

} // namespace sandtable::codegen
