#pragma once

#include "codegen/printing/code_printer.h"

namespace sandtable::codegen {

/// Also the types that exports use, and the methods of every object.
inline constexpr const char* csharpKeywords =
    "abstract as base bool break byte case catch char checked class const continue decimal default delegate do double else enum event explicit extern false finally fixed float for foreach goto if implicit in int interface internal is lock long namespace new null object operator out override params private protected public readonly ref return sbyte sealed short sizeof stackalloc static string struct switch this throw true try typeof uint ulong unchecked unsafe ushort using virtual void volatile while System UnityEngine List IList Dictionary IDictionary Queue Equals Finalize GetHashCode GetType MemberwiseClone ToString";

Syntax csharpSyntax();

} // namespace sandtable::codegen
