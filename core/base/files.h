#pragma once

#include "base/stream.h"

#include <QByteArray>
#include <QString>

namespace sandtable {

/// Throws Error if the file cannot be read or is past the size limit.
QByteArray readFile(const QString& path);
/// The same, for a file that is not to be held in memory. What comes through a pipe is put in a temporary file.
Stream<QByteArray> bytesInPieces(const QString& path);

/// Replaces an ordinary file in one step, so that a failure leaves the old one whole. A pipe, a device or an open
/// descriptor such as /dev/stdout is written through, and symbolic links stay as they are. Throws Error.
void writeFile(const QString& path, const QByteArray& bytes);

/// Whether the path is /dev/stdout, or another name for it.
bool isStandardOutput(const QString& path);

/// As a byte-order mark announces, or else in the named encoding, or else as UTF-8. Throws Error if it is not that.
QString decodeText(const QByteArray& bytes, const QString& encoding = {});
/// The same, as it is read. The first piece must hold all of a byte-order mark.
Stream<QString> decodedInPieces(Stream<QByteArray> bytes, const QString& encoding = {});

} // namespace sandtable
