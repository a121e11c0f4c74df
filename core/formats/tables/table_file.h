#pragma once

#include "base/stream.h"

#include <QString>

namespace sandtable {

/// As readFile(), but what a spreadsheet saves in its own format is refused with advice, whatever its ending.
QByteArray readUnlessWorkbook(const QString& path);
/// Gives the same refusal by the ending alone, for a file that has turned out to be nothing else.
void refuseWorkbookEnding(const QString& path);

/// The text of a file that should hold a table. Throws Error.
QString readTableFile(const QString& path, const QString& encoding = {});
Stream<QString> tableFileInPieces(const QString& path, const QString& encoding = {});

} // namespace sandtable
