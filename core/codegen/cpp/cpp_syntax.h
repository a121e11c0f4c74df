#pragma once

#include "codegen/printing/code_printer.h"

namespace sandtable::codegen {

/// Also macros of the C library and of Qt.
inline constexpr const char* cppKeywords =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class compl concept const consteval constexpr constinit const_cast continue co_await co_return co_yield decltype default delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch template this thread_local throw true try typedef typeid typename union unsigned using virtual void volatile wchar_t while xor xor_eq std assert errno linux unix stdin stdout stderr signals slots emit forever near far min max NULL EOF NAN INFINITY HUGE_VAL DOMAIN OVERFLOW UNDERFLOW DELETE ERROR IN OUT TRUE FALSE None";

Syntax cppSyntax();
QString cppString(const QString& text);
/// A backslash at the end would make the next line part of the comment.
QString cppCommentLine(const QString& line);

/// The lines before and after code that uses these names, for those that may be macros.
struct MacroGuard {
    QString hiding;
    QString showing;
};
MacroGuard macroGuardFor(QStringList names);

} // namespace sandtable::codegen
