#pragma once

#include "codegen/printing/names.h"

namespace sandtable::codegen {

/// For patterns of a line or two. Replaces each `$name$` in one pass, so that users' text is never read as a
/// placeholder. One that stands alone on its line indents all that it stands for, and takes the line away if that is
/// nothing.
QString filled(const QString& pattern, const QHash<QString, QString>& values);
/// The same, with `$1$` for the first part and so on.
QString numbered(const QString& pattern, const QStringList& parts);
QString indented(const QString& lines, const QString& indent = "    ");
/// A line break at the end begins no further line.
QStringList linesOf(const QString& text);

/// In double quotes, with what is not printable as \uXXXX.
QString quotedUtf16(const QString& text, bool keepsSurrogates = false);
/// In double quotes, with what is not printable, not among `letters` or in `escaped` as bytes of three digits.
QString quotedUtf8(const QString& text, int radix, Letters letters, QStringView escaped);
/// Reads back as a floating-point number in any language: "2.0", "1e+15".
QString floatText(double number);
/// Wrapped, and without anything that could end a comment's line or hide in it.
QStringList commentLines(const QString& text);
/// On one line if it is short, and otherwise an item to a line.
QString listCode(const QString& open, const QStringList& items, const QString& close);

} // namespace sandtable::codegen
