#pragma once

#include "codegen/printing/code_printer.h"

namespace sandtable::codegen {

inline constexpr const char* jsKeywords =
    "arguments await break case catch class const continue debugger default delete do else enum eval export extends false finally for function if implements import in instanceof interface let new null package private protected public return static super switch this throw true try typeof undefined var void while with yield Infinity Map Math NaN Object RangeError Set";

Syntax jsSyntax();
QString jsString(const QString& text);

} // namespace sandtable::codegen
